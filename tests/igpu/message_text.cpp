#include <algorithm>
#include <regex>

#include <bifovea/internal/text.hpp>

#include "tests/igpu/operands.hpp"

namespace bifovea::igpu {
namespace {

using detail::contains;

Message::Action action_in(const std::string& text) {
  static const std::vector<std::pair<const char*, Message::Action>> names{
      {"load", Message::load},         {"read", Message::load},
      {"store", Message::store},       {"write", Message::store},
      {"iadd", Message::add},          {"integer add", Message::add},
      {"iinc", Message::increment},    {"increment", Message::increment},
      {"umin", Message::least},        {"unsigned-integer min", Message::least},
      {"umax", Message::most},         {"unsigned-integer max", Message::most},
      {"smin", Message::signed_least}, {"signed-integer min", Message::signed_least},
      {"smax", Message::signed_most},  {"signed-integer max", Message::signed_most},
      {"atomic_or", Message::bit_or},  {"logical OR", Message::bit_or},
      {"icas", Message::exchange_if},  {"compare and swap", Message::exchange_if}};
  for (const auto& [name, action] : names) {
    if (contains(text, name)) return action;
  }
  throw std::runtime_error("no such message");
}

int number_after(const std::string& text, const std::string& mark, int otherwise) {
  const std::size_t at = text.find(mark);
  return at == std::string::npos ? otherwise : std::stoi(text.substr(at + mark.size()));
}

/// How many elements a channel moves, and how large.
void read_elements(Message& message, const std::string& comment, unsigned descriptor) {
  if (contains(comment, "block")) {
    const bool in_owords = !contains(comment, "aligned") && !contains(comment, "a64");
    message.block = true;
    message.count = (contains(comment, "hword") ? 8 : 4) * number_after(comment, " x", 1);
    message.address_scale = in_owords ? 16 : 1;
    message.address_place += contains(comment, "a64") ? 0 : 8;
  } else if (contains(comment, " with ")) {
    message.count = 4;
    message.skipped = descriptor >> 8 & 15;
  } else if (contains(comment, "byte ")) {
    message.element_bytes = 1 << (descriptor >> 10 & 3);
  } else if (contains(comment, "word ")) {
    message.element_bytes = message.channel_stride = contains(comment, "qword") ? 8 : 4;
    message.count = 1 << (descriptor >> 10 & 3);
  }
}

}  // namespace

Message read_data_port_message(std::span<const std::string> operands, const std::string& comment,
                               int channels) {
  constexpr int register_bytes = 32;
  constexpr int first_flat_index = 0xfd, local_index = 0xfe;
  const auto descriptor = static_cast<unsigned>(std::stoul(operands.back(), nullptr, 0));
  Message message{action_in(comment)};
  message.surface_index = static_cast<int>(descriptor & 0xff);
  message.space = message.surface_index == local_index        ? Message::local
                  : message.surface_index >= first_flat_index ? Message::flat
                                                              : Message::surface;
  message.result_place = register_place(operands[0], register_bytes);
  message.address_place = register_place(operands[1], register_bytes);
  message.address_bytes = contains(comment, "a64") ? 8 : 4;
  const int slots = std::max(channels, 8);
  // Unless the send is split, its data follow the addresses.
  const bool is_split = operands.size() == 5 && !operands[2].starts_with("null");
  const int address_span = contains(comment, "block") ? 32 : slots * message.address_bytes;
  message.data_place =
      is_split ? register_place(operands[2], register_bytes) : message.address_place + address_span;
  read_elements(message, comment, descriptor);
  message.element_stride = message.channel_stride * (message.block ? 1 : slots);
  return message;
}

Message read_cache_message(const std::string& name, std::span<const std::string> operands,
                           int channels) {
  constexpr int register_bytes = 64;
  static const std::regex form(R"(\w+\.(ugm|slm)\.d(\d+)(?:u32)?(?:x(\d+))?(t)?\.a(\d+).*)");
  static const std::regex address(R"(\[(r\d+):\d+([-+]\w+)?\])");
  Message message{action_in(name)};
  const bool stores = message.action == Message::store;
  std::smatch parts, at;
  if (!std::regex_match(name, parts, form) ||
      !std::regex_match(operands[stores ? 0 : 1], at, address)) {
    throw std::runtime_error("no such message");
  }
  message.space = parts[1] == "slm" ? Message::local : Message::flat;
  message.element_bytes = std::stoi(parts[2]) / 8;
  message.count = parts[3].matched ? std::stoi(parts[3]) : 1;
  message.block = parts[4].matched;
  message.address_bytes = std::stoi(parts[5]) / 8;
  message.address_place = register_place(at[1], register_bytes);
  message.address_offset = at[2].matched ? std::stoi(at[2], nullptr, 0) : 0;
  message.channel_stride = std::max(message.element_bytes, 4);
  message.element_stride = message.block
                               ? message.channel_stride
                               : std::max(channels * message.channel_stride, register_bytes);
  if (!stores) message.result_place = register_place(operands[0], register_bytes);
  if (message.action != Message::load)
    message.data_place = register_place(operands.back(), register_bytes);
  return message;
}

}  // namespace bifovea::igpu
