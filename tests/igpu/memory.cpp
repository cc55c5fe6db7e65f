#include "tests/igpu/memory.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace bifovea::igpu {
namespace {

constexpr int buffer_shift = 40;

std::uint64_t updated(Message::Action action, std::uint64_t old, std::uint64_t given,
                      std::uint64_t second) {
  switch (action) {
    case Message::add:
      return old + given;
    case Message::increment:
      return old + 1;
    case Message::least:
      return std::min(old, given);
    case Message::most:
      return std::max(old, given);
    case Message::signed_least:
      return static_cast<std::int32_t>(old) < static_cast<std::int32_t>(given) ? old : given;
    case Message::signed_most:
      return static_cast<std::int32_t>(old) > static_cast<std::int32_t>(given) ? old : given;
    case Message::bit_or:
      return old | given;
    case Message::exchange_if:
      return old == given ? second : old;
    default:
      return given;
  }
}

std::uint64_t bytes_at(const std::byte* at, int count) {
  std::uint64_t value = 0;
  if (at != nullptr) std::memcpy(&value, at, count);
  return value;
}

}  // namespace

Memory::~Memory() {
  std::for_each(overwritten_.rbegin(), overwritten_.rend(),
                [](const Overwritten& one) { std::memcpy(one.at, &one.old, one.bytes); });
}

std::uint64_t Memory::add_buffer(std::span<std::byte> bytes) {
  const auto known = std::ranges::find(buffers_, bytes.data(),
                                       [](const Buffer& buffer) { return buffer.bytes.data(); });
  const auto index = static_cast<std::uint64_t>(known - buffers_.begin());
  const std::vector<bool> lines(bytes.size() / line_bytes + 1);
  if (known == buffers_.end()) buffers_.push_back({bytes, lines, lines});
  return (index + 1) << buffer_shift;
}

void Memory::start_group(std::size_t local_bytes) {
  local_.assign(local_bytes, std::byte{0xa5});
}

std::byte* Memory::reach(const Instruction& instruction, std::uint64_t address) {
  const Message& message = instruction.message;
  if (message.space == Message::local) {
    address &= 0xffffff;  // The compiler sets a higher bit, so that no address is null.
    touched_.push_back(address / 4);
    return address + message.element_bytes <= local_.size() ? &local_[address] : nullptr;
  }
  if (message.space == Message::surface) address += surfaces_.at(message.surface_index);
  const std::uint64_t index = (address >> buffer_shift) - 1;
  const std::uint64_t offset = address - ((index + 1) << buffer_shift);
  if (index >= buffers_.size() || offset + message.element_bytes > buffers_[index].bytes.size()) {
    // The compiler widens a uniform load to a whole block.
    if (message.space == Message::surface || message.block) return nullptr;
    throw std::runtime_error("an address lies outside every buffer: " + instruction.text);
  }
  Buffer& buffer = buffers_[index];
  if (touched_.empty() || touched_.back() != address / line_bytes) {
    touched_.push_back(address / line_bytes);
    if (message.action != Message::store) buffer.read[offset / line_bytes] = true;
    if (message.action != Message::load) buffer.written[offset / line_bytes] = true;
  }
  return &buffer.bytes[offset];
}

void Memory::serve(const Instruction& instruction, Thread& thread) {
  const Message& message = instruction.message;
  const auto in_registers = [&](int place, int bytes) {
    return bytes_at(&thread.registers[place], bytes);
  };
  Channels running = thread.running(instruction) & thread.predicated(instruction);
  if (message.block) running = running != 0 ? 1 : 0;
  // The result may overwrite the addresses.
  std::array<std::uint64_t, most_channels> addresses{};
  const int size = message.address_bytes;
  for (int i = 0; i < instruction.channels; ++i) {
    addresses[i] = in_registers(message.address_place + i * size, size) * message.address_scale +
                   message.address_offset;
    if (size == 4) addresses[i] &= 0xffffffffU;
  }
  for (; running != 0; running &= running - 1) {
    const int channel = std::countr_zero(running), bytes = message.element_bytes;
    int place = channel * message.channel_stride;
    for (int element = 0; element < message.count; ++element) {
      if ((message.skipped >> (element & 31) & 1) != 0) continue;
      std::byte* at = reach(instruction, addresses[channel] + element * bytes);
      const std::uint64_t old = bytes_at(at, bytes);
      if (message.action != Message::load && at != nullptr) {
        const int given = message.data_place + place;
        const std::uint64_t value = updated(message.action, old, in_registers(given, bytes),
                                            in_registers(given + message.element_stride, bytes));
        if (undoable_ && message.space != Message::local) overwritten_.push_back({at, old, bytes});
        std::memcpy(at, &value, bytes);
      }
      if (message.action != Message::store)
        std::memcpy(&thread.registers[message.result_place + place], &old, message.channel_stride);
      place += message.element_stride;
    }
  }
  count_traffic(message);
}

/// Channels that share a line or a word are served together, unless they are atomic.
void Memory::count_traffic(const Message& message) {
  ++traffic_.messages;
  const bool is_local = message.space == Message::local;
  if (!is_local || message.action == Message::load || message.action == Message::store) {
    std::ranges::sort(touched_);
    touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());
  }
  std::array<int, 16> banks{};
  for (const std::uint64_t word : touched_) ++banks[word % banks.size()];
  if (is_local) traffic_.local_cycles += std::ranges::max(banks);
  if (!is_local) traffic_.cache_lines += static_cast<double>(touched_.size());
  touched_.clear();
}

double Memory::bytes_moved(double scale) const {
  double lines = 0;
  for (const Buffer& buffer : buffers_) {
    for (const std::vector<bool>* touched : {&buffer.read, &buffer.written}) {
      lines += std::min(scale * static_cast<double>(std::ranges::count(*touched, true)),
                        static_cast<double>(touched->size()));
    }
  }
  return lines * line_bytes;
}

}  // namespace bifovea::igpu
