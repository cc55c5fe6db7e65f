#include "tests/igpu/thread.hpp"

namespace bifovea::igpu {

Channels Thread::running(const Instruction& instruction) const {
  const Channels all = first_channels(instruction.channels);
  return instruction.unmasked ? all : active >> instruction.first_channel & all;
}

Channels Thread::predicated(const Instruction& instruction) const {
  if (instruction.predicate_bit < 0) return ~Channels{0};
  auto flags = read<Channels>(place::flags + instruction.predicate_bit / 8);
  const int span = instruction.predicate_span;
  for (int first = 0; span > 1 && first < most_channels; first += span) {
    const Channels together = first_channels(span) << first, set = flags & together;
    const bool holds = instruction.predicate_needs_all ? set == together : set != 0;
    flags = holds ? flags | together : flags & ~together;
  }
  return (instruction.predicate_inverted ? ~flags : flags) >> instruction.first_channel;
}

void Thread::follow(const Instruction& instruction) {
  const Channels own = first_channels(instruction.channels) << instruction.first_channel;
  const Channels chosen = active & own & predicated(instruction) << instruction.first_channel;
  const auto send_to = [&](int place, Channels channels) {
    waiting[place] |= channels;
    active &= ~channels;
  };
  const Operation operation = instruction.operation;
  if (operation == Operation::jmpi) {
    if ((predicated(instruction) & 1) != 0) next = instruction.target;
    return;
  }
  const int back = std::min(instruction.jump, instruction.target);
  if (operation != Operation::converge && back < next) {
    if (chosen == 0) return;
    send_to(next, active & own & ~chosen);
    next = back;
    return;
  }
  if (operation == Operation::branch_if) send_to(instruction.jump, active & own & ~chosen);
  if (operation == Operation::branch_else) send_to(instruction.target, active & own);
  if (operation == Operation::go_to) send_to(instruction.target, chosen);
  if (operation == Operation::loop_break) send_to(instruction.target + 1, chosen);
  if (((active | waiting[next]) & own) == 0) next = instruction.jump;
}

}  // namespace bifovea::igpu
