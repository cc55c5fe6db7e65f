#include "tests/igpu/operands.hpp"

#include <bit>
#include <cstring>
#include <map>
#include <regex>

namespace bifovea::igpu {
namespace {

int number_or(const std::ssub_match& found, int otherwise) {
  return found.matched ? std::stoi(found.str(), nullptr, 0) : otherwise;
}

/// Halves are only ever moved, so they pass for words.
Type type_named(const std::string& name) {
  static const std::map<std::string, Type> types{
      {"ub", Type::ub}, {"b", Type::b},   {"uw", Type::uw}, {"w", Type::w}, {"ud", Type::ud},
      {"d", Type::d},   {"uq", Type::uq}, {"q", Type::q},   {"f", Type::f}, {"df", Type::df},
      {"hf", Type::uw}, {"uv", Type::uw}, {"v", Type::w}};
  return types.at(name);
}

Operand read_immediate(const std::string& value, const std::string& type) {
  Operand operand{Operand::immediate, type_named(type)};
  std::uint64_t bits = std::stoull(value, nullptr, 0);
  if (is_real(operand.type) && !value.starts_with("0x")) {
    bits = type == "f" ? std::bit_cast<std::uint32_t>(std::stof(value))
                       : std::bit_cast<std::uint64_t>(std::stod(value));
  }
  std::memcpy(operand.constants.data(), &bits, sizeof bits);
  if (!type.ends_with('v')) return operand;
  for (int channel = 0; channel < most_channels; ++channel) {
    const int nibble = static_cast<int>(bits >> (4 * (channel % 8)) & 15);
    const auto word = static_cast<std::int16_t>(type == "v" ? (nibble ^ 8) - 8 : nibble);
    operand.offsets[channel] = static_cast<std::int16_t>(2 * (channel % 8));
    std::memcpy(&operand.constants[operand.offsets[channel]], &word, sizeof word);
  }
  return operand;
}

/// Channels form rows of `width`. Strides count elements.
struct Region {
  int row_stride = 1, width = 1, stride = 0;
  bool address_for_each_row = false;
};

Region read_region(const std::string& text) {
  static const std::regex form(R"((\d+)(?:;(\d+))?(?:,(\d+))?)");
  std::smatch found;
  if (!std::regex_match(text, found, form)) return {};
  const int first = number_or(found[1], 0), second = number_or(found[2], 0);
  if (!found[3].matched) return {second != 0 ? second : first};
  if (!found[2].matched) return {0, first, number_or(found[3], 0), true};
  return {first, second, number_or(found[3], 0)};
}

}  // namespace

int register_place(const std::string& word, int register_bytes) {
  const std::size_t digits = word.find_first_of("0123456789");
  const std::string file = word.substr(0, digits);
  if (file.starts_with("null") || file == "n") return place::nowhere;
  const int number = std::stoi(word.substr(digits));
  if (file == "r") return number * register_bytes;
  if (file == "acc") return place::accumulators + number * register_bytes;
  if (file == "f") return place::flags + 4 * number;
  if (file == "a") return place::addresses;
  if (file == "cr") return place::control;
  throw std::runtime_error("no such register");
}

Operand read_operand(const std::string& word, int register_bytes) {
  static const std::regex immediate(R"((-?\d[^:]*):(\w+))");
  static const std::regex in_registers(
      R"(([-~])?(\(abs\))?(?:r\[a0\.(\d+)(?:,(-?\w+))?\]|([a-z]+\d*)(?:\.(\d+)|\.\w+)?))"
      R"((?:<(.*)>)?:(\w+))");
  std::smatch found;
  if (std::regex_match(word, found, immediate)) return read_immediate(found[1], found[2]);
  if (!std::regex_match(word, found, in_registers)) throw std::runtime_error("no such operand");

  const bool indirect = found[3].matched;
  Operand operand{indirect ? Operand::indirect : Operand::direct, type_named(found[8]),
                  found[1].matched, found[2].matched};
  const int bytes = bytes_of(operand.type);
  int first = number_or(found[4], 0);
  if (!indirect) {
    first = register_place(found[5], register_bytes);
    const bool is_flag = first >= place::flags && first < place::addresses;
    first += number_or(found[6], 0) * (is_flag ? 2 : bytes);
  }
  const Region region = read_region(found[7]);
  for (int channel = 0; channel < most_channels; ++channel) {
    const int row = channel / region.width, column = channel % region.width;
    operand.offsets[channel] = static_cast<std::int16_t>(
        first + (row * region.row_stride + column * region.stride) * bytes);
    operand.addresses[channel] = static_cast<std::int16_t>(
        place::addresses + 2 * (number_or(found[3], 0) + (region.address_for_each_row ? row : 0)));
  }
  return operand;
}

}  // namespace bifovea::igpu
