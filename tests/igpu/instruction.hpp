// One instruction of an Intel GPU's execution unit (EU), decoded from the compiler's assembly.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace bifovea::igpu {

inline constexpr int most_channels = 32;

/// A thread's registers lie in one array of bytes: the general ones, and then these.
namespace place {
inline constexpr int accumulators = 128 * 64;
inline constexpr int flags = accumulators + 8 * 64;
inline constexpr int addresses = flags + 16;
inline constexpr int control = addresses + 64;
inline constexpr int nowhere = control + 16;
inline constexpr int end = nowhere + 1024;
}  // namespace place

enum class Type : std::uint8_t { ub, b, uw, w, ud, d, uq, q, f, df };

constexpr int bytes_of(Type type) {
  constexpr std::array bytes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return bytes[static_cast<int>(type)];
}

constexpr bool is_real(Type type) {
  return type == Type::f || type == Type::df;
}

struct Operand {
  enum Kind : std::uint8_t { none, direct, indirect, immediate };

  Kind kind = none;
  Type type = Type::ud;
  bool negated = false;  ///< Or inverted, in logic.
  bool absolute = false;
  /// Each channel's byte in the registers, in `constants`, or past its address.
  std::array<std::int16_t, most_channels> offsets{};
  /// Where each channel's address lies, if indirect.
  std::array<std::int16_t, most_channels> addresses{};
  std::array<std::byte, 16> constants{};
};

enum class Operation : std::uint8_t {
  // clang-format off
  nothing, mov, sel, csel, cmp, add, add3, addc, subb, avg, mul, mach, macl, mad, dp4a,
  bit_and, bit_or, bit_xor, bit_not, bfn, shl, shr, asr, rol, ror, cbit, lzd, fbl,
  rnde, rndd, rndz, quotient, remainder, inverse, root, division,
  jmpi, branch_if, branch_else, converge, go_to, loop_while, loop_break,
  message, barrier, end_of_thread
  // clang-format on
};

enum class Condition : std::uint8_t { none, eq, ne, lt, le, gt, ge, never };

/// What a send asks of memory. Each channel moves `count` elements at its address.
struct Message {
  enum Action : std::uint8_t {
    load,
    store,
    add,
    increment,
    least,
    most,
    signed_least,
    signed_most,
    bit_or,
    exchange_if
  };
  enum Space : std::uint8_t { local, surface, flat };

  Action action = load;
  Space space = flat;
  int surface_index = 0;
  bool block =
      false;  ///< There is one address, and the elements lie side by side in the registers.
  int address_place = 0, address_bytes = 4, address_scale = 1, address_offset = 0;
  int element_bytes = 4, count = 1;
  unsigned skipped = 0;  ///< A bit for each element that is passed over.
  int data_place = place::nowhere, result_place = place::nowhere;
  int channel_stride = 4, element_stride = 0;  ///< In the registers.
};

struct Instruction {
  Operation operation = Operation::nothing;
  int channels = 1, first_channel = 0;
  bool unmasked = false;  ///< It runs whichever channels are active.
  bool saturates = false;

  int predicate_bit = -1;  ///< Of the flags.
  bool predicate_inverted = false;
  int predicate_span = 1;  ///< Any, or all, of that many flags decide together.
  bool predicate_needs_all = false;
  Condition condition = Condition::none;
  int condition_bit = 0;

  Operand result;
  std::array<Operand, 3> sources;
  std::uint8_t truth_table = 0;  ///< Of bfn.
  Message message;
  /// Where the thread goes if no channel is left, and where the channels that branch go.
  int jump = 0, target = 0;

  int passes = 1;  ///< Through an ALU as wide as a register.
  std::string text;
};

/// The instructions of a kernel, from its first to its last. `register_bytes` is 32, or 64 from Xe2
/// on. Throws std::runtime_error, with the line, for what the interpreter does not know.
std::vector<Instruction> read_assembly(const std::string& text, int register_bytes);

}  // namespace bifovea::igpu
