// One hardware thread: 8, 16 or 32 items, as the channels of one stream of instructions.
#pragma once

#include <cstring>

#include "tests/igpu/instruction.hpp"

namespace bifovea::igpu {

using Channels = std::uint32_t;  ///< A bit for each.

constexpr Channels first_channels(int count) {
  return static_cast<Channels>((std::uint64_t{1} << count) - 1);
}

struct Thread {
  template <class T>
  [[nodiscard]] T read(int place) const {
    T value;
    std::memcpy(&value, &registers[place], sizeof value);
    return value;
  }
  template <class T>
  void write(int place, T value) {
    std::memcpy(&registers[place], &value, sizeof value);
  }

  /// Of the instruction's own channels, those that run, and those whose predicate holds.
  [[nodiscard]] Channels running(const Instruction& instruction) const;
  [[nodiscard]] Channels predicated(const Instruction& instruction) const;

  /// Takes a branch, or ends one.
  void follow(const Instruction& instruction);

  std::array<std::byte, place::end> registers{};
  int next = 0;
  Channels active = 0;
  std::vector<Channels> waiting;  ///< At each instruction, for the thread to get there.
  bool has_ended = false;
};

/// Any instruction that only reads and writes registers.
void compute(const Instruction& instruction, Thread& thread);

}  // namespace bifovea::igpu
