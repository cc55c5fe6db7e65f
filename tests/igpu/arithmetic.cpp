// What the ALU does. Integers are worked on in 64 bits, and floats as doubles.
#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "tests/igpu/thread.hpp"

namespace bifovea::igpu {
namespace {

using Integer = std::int64_t;
using Bits = std::uint64_t;
template <class Value>
using Lanes = std::array<Value, most_channels>;

template <class Use>
void as_stored(Type type, const Use& use) {
  switch (type) {
    case Type::ub:
      return use(std::uint8_t{});
    case Type::b:
      return use(std::int8_t{});
    case Type::uw:
      return use(std::uint16_t{});
    case Type::w:
      return use(std::int16_t{});
    case Type::ud:
      return use(std::uint32_t{});
    case Type::d:
      return use(std::int32_t{});
    case Type::uq:
      return use(Bits{});
    case Type::q:
      return use(Integer{});
    case Type::f:
      return use(float{});
    case Type::df:
      return use(double{});
  }
}

Lanes<std::int16_t> places_of(const Operand& operand, const Thread& thread, int channels) {
  Lanes<std::int16_t> places = operand.offsets;
  for (int i = 0; operand.kind == Operand::indirect && i < channels; ++i) {
    // A channel that is not running may hold any address.
    places[i] =
        (places[i] + thread.read<std::uint16_t>(operand.addresses[i])) % place::accumulators;
  }
  return places;
}

template <class Value>
void fetch(Lanes<Value>& values, const Operand& from, const Instruction& of, const Thread& thread) {
  const int channels = of.channels;
  const auto places = places_of(from, thread, channels);
  const std::byte* bytes =
      from.kind == Operand::immediate ? from.constants.data() : thread.registers.data();
  as_stored(from.type, [&](auto stored) {
    for (int i = 0; i < channels; ++i) {
      std::memcpy(&stored, bytes + places[i], sizeof stored);
      values[i] = static_cast<Value>(stored);  // NOLINT(bugprone-signed-char-misuse)
    }
  });
  const bool is_logic = of.operation >= Operation::bit_and && of.operation <= Operation::bfn;
  for (int i = 0; from.absolute && i < channels; ++i) values[i] = std::abs(values[i]);
  for (int i = 0; from.negated && i < channels; ++i) values[i] = -values[i] - (is_logic ? 1 : 0);
}

template <class Stored, class Value>
Stored narrowed(Value value, bool saturates) {
  using Limits = std::numeric_limits<Stored>;
  if constexpr (std::is_floating_point_v<Stored>) {
    return static_cast<Stored>(saturates ? std::clamp<Value>(value, 0, 1) : value);
  } else if constexpr (std::is_floating_point_v<Value>) {
    if (value >= static_cast<Value>(Limits::max())) return Limits::max();
    if (std::isnan(value)) return 0;
    return value <= static_cast<Value>(Limits::min()) ? Limits::min() : static_cast<Stored>(value);
  } else {
    if (!saturates || sizeof(Stored) == 8) return static_cast<Stored>(value);
    return static_cast<Stored>(std::clamp<Value>(value, Limits::min(), Limits::max()));
  }
}

template <class Value>
bool holds(Condition condition, Value a, Value b) {
  switch (condition) {
    case Condition::eq:
      return a == b;
    case Condition::ne:
      return a != b;
    case Condition::lt:
      return a < b;
    case Condition::le:
      return a <= b;
    case Condition::gt:
      return a > b;
    case Condition::ge:
      return a >= b;
    default:
      return false;
  }
}

Integer dot_product(const Instruction& instruction, Integer a, Integer b) {
  const auto byte = [&](int source, Integer word, int index) -> Integer {
    const Integer value = word >> (8 * index) & 0xff;
    return instruction.sources[source].type == Type::d ? (value ^ 0x80) - 0x80 : value;
  };
  Integer sum = 0;
  for (int i = 0; i < 4; ++i) sum += byte(1, a, i) * byte(2, b, i);
  return sum;
}

Bits looked_up(std::uint8_t table, Bits a, Bits b, Bits c) {
  Bits result = 0;
  for (int row = 0; row < 8; ++row) {
    if ((table >> row & 1) != 0)
      result |= ((row & 1) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 4) != 0 ? c : ~c);
  }
  return result;
}

/// `each` applies a function of the three sources to every channel.
template <class Each>
void on_integers(const Instruction& of, const Each& each) {
  using enum Operation;
  const int bits = 8 * bytes_of(of.sources[0].type);
  const Bits own = ~Bits{0} >> (64 - bits);
  const Bits counts = std::max(bits, 8 * bytes_of(of.result.type)) == 64 ? 63 : 31;
  const auto word = [](Bits value) { return static_cast<std::uint32_t>(value); };
  switch (of.operation) {
    case mov:
      return each([](Bits a, Bits, Bits) { return a; });
    case add:
    case addc:
      return each([](Bits a, Bits b, Bits) { return a + b; });
    case subb:
      return each([](Bits a, Bits b, Bits) { return a - b; });
    case add3:
      return each([](Bits a, Bits b, Bits c) { return a + b + c; });
    case avg:
      return each([](Integer a, Integer b, Bits) { return (a + b + 1) >> 1; });
    case mul:
    case mach:
    case macl:
      return each([](Bits a, Bits b, Bits) { return a * b; });
    case mad:
      return each([](Bits a, Bits b, Bits c) { return a + b * c; });
    case dp4a:
      return each([&](Integer a, Integer b, Integer c) { return a + dot_product(of, b, c); });
    case bit_and:
      return each([](Bits a, Bits b, Bits) { return a & b; });
    case bit_or:
      return each([](Bits a, Bits b, Bits) { return a | b; });
    case bit_xor:
      return each([](Bits a, Bits b, Bits) { return a ^ b; });
    case bit_not:
      return each([](Bits a, Bits, Bits) { return ~a; });
    case bfn:
      return each([&](Bits a, Bits b, Bits c) { return looked_up(of.truth_table, a, b, c); });
    case shl:
      return each([=](Bits a, Bits b, Bits) { return a << (b & counts); });
    case shr:
      return each([=](Bits a, Bits b, Bits) { return (a & own) >> (b & counts); });
    case asr:
      return each([=](Integer a, Bits b, Bits) { return a >> (b & counts); });
    case rol:
      return each([=](Bits a, Bits b, Bits) { return std::rotl(word(a), b & 31); });
    case ror:
      return each([=](Bits a, Bits b, Bits) { return std::rotr(word(a), b & 31); });
    case cbit:
      return each([=](Bits a, Bits, Bits) { return std::popcount(a & own); });
    case lzd:
      return each([=](Bits a, Bits, Bits) { return std::countl_zero(word(a)); });
    case fbl:
      return each([=](Bits a, Bits, Bits) { return a == 0 ? -1 : std::countr_zero(a); });
    case quotient:
      return each([](Integer a, Integer b, Bits) { return b == 0 ? -1 : a / b; });
    case remainder:
      return each([](Integer a, Integer b, Bits) { return b == 0 ? -1 : a % b; });
    default:
      throw std::runtime_error("cannot interpret on integers: " + of.text);
  }
}

template <class Each>
void on_reals(const Instruction& of, const Each& each) {
  using enum Operation;
  switch (of.operation) {
    case mov:
      return each([](double a, double, double) { return a; });
    case add:
      return each([](double a, double b, double) { return a + b; });
    case mul:
      return each([](double a, double b, double) { return a * b; });
    case mad:
      if (of.result.type == Type::f)
        return each([](float a, float b, float c) { return std::fma(b, c, a); });
      return each([](double a, double b, double c) { return std::fma(b, c, a); });
    case rnde:
      return each([](double a, double, double) { return a - std::remainder(a, 1.0); });
    case rndd:
      return each([](double a, double, double) { return std::floor(a); });
    case rndz:
      return each([](double a, double, double) { return std::trunc(a); });
    case inverse:
      return each([](double a, double, double) { return 1 / a; });
    case root:
      return each([](double a, double, double) { return std::sqrt(a); });
    case division:
      return each([](double a, double b, double) { return a / b; });
    default:
      throw std::runtime_error("cannot interpret on floats: " + of.text);
  }
}

void set_flags(const Instruction& instruction, Thread& thread, Channels running, Channels set) {
  const int at = place::flags + instruction.condition_bit / 8;
  const int shift = instruction.first_channel;
  thread.write(at, (thread.read<Channels>(at) & ~(running << shift)) | (set & running) << shift);
}

/// Returns the channels whose stored result meets the instruction's condition.
template <class Value>
Channels put(const Lanes<Value>& values, const Instruction& of, Thread& thread, Channels running) {
  const auto places = places_of(of.result, thread, of.channels);
  const bool saturates = of.saturates;
  const Condition condition = of.condition;
  Channels met = 0;
  as_stored(of.result.type, [&]<class Stored>(Stored zero) {
    for (; running != 0; running &= running - 1) {
      const int i = std::countr_zero(running);
      const auto stored = narrowed<Stored>(values[i], saturates);
      thread.write(places[i], stored);
      if (condition != Condition::none && holds(condition, stored, zero)) met |= 1U << i;
    }
  });
  return met;
}

template <class Value>
Channels compare(const Instruction& of, const Lanes<Value>& a, const Lanes<Value>& b) {
  const bool is_unsigned = of.sources[0].type == Type::uq || of.sources[1].type == Type::uq;
  Channels met = 0;
  for (int i = 0; i < of.channels; ++i) {
    if (is_unsigned ? holds<Bits>(of.condition, a[i], b[i]) : holds(of.condition, a[i], b[i]))
      met |= 1U << i;
  }
  return met;
}

/// The carry, the borrow or a product's low half goes to the accumulator.
void split_results(const Instruction& of, Lanes<Integer>& values, Thread& thread,
                   Channels running) {
  const Operation operation = of.operation;
  if (operation != Operation::addc && operation != Operation::subb && operation != Operation::mach)
    return;
  for (; running != 0; running &= running - 1) {
    const int i = std::countr_zero(running);
    const Integer kept = operation == Operation::mach ? values[i] : values[i] >> 32 & 1;
    thread.write(place::accumulators + 4 * i, static_cast<std::uint32_t>(kept));
    if (operation == Operation::mach) values[i] >>= 32;
  }
}

template <class Value>
void compute_in(const Instruction& of, Thread& thread) {
  std::array<Lanes<Value>, 3> sources;
  for (int i = 0; i < 3; ++i) {
    if (of.sources[i].kind == Operand::none) {
      std::fill_n(sources[i].begin(), of.channels, 0);
    } else {
      fetch(sources[i], of.sources[i], of, thread);
    }
  }
  auto& [a, b, c] = sources;
  const Channels predicated = thread.predicated(of);
  const bool selects = of.operation == Operation::sel;
  const Channels running = thread.running(of) & (selects ? ~Channels{0} : predicated);

  if (selects || of.operation == Operation::csel) {
    const Channels first = of.condition == Condition::none ? predicated
                           : selects                       ? compare(of, a, b)
                                                           : compare(of, c, {});
    for (int i = 0; i < of.channels; ++i) a[i] = (first >> i & 1) != 0 ? a[i] : b[i];
    put(a, of, thread, running);
  } else if (of.operation == Operation::cmp) {
    const Channels met = compare(of, a, b);
    for (int i = 0; i < of.channels; ++i) {
      const Bits all = (met >> i & 1) != 0 ? ~Bits{0} : 0;
      if ((running >> i & 1) != 0)
        std::memcpy(&thread.registers[of.result.offsets[i]], &all, bytes_of(of.result.type));
    }
    set_flags(of, thread, running, met);
  } else {
    const auto each = [&, channels = of.channels](const auto& function) {
      for (int i = 0; i < channels; ++i)
        sources[0][i] = static_cast<Value>(function(sources[0][i], sources[1][i], sources[2][i]));
    };
    if constexpr (std::is_integral_v<Value>) {
      on_integers(of, each);
      split_results(of, a, thread, running);
    } else {
      on_reals(of, each);
    }
    const Channels met = put(a, of, thread, running);
    if (of.condition != Condition::none) set_flags(of, thread, running, met);
  }
}

}  // namespace

void compute(const Instruction& instruction, Thread& thread) {
  if (!is_real(instruction.sources[0].type) && !is_real(instruction.result.type))
    return compute_in<Integer>(instruction, thread);
  // The compiler divides integers in floats, and rounds toward zero for that.
  constexpr std::array modes{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  const int mode = modes[thread.read<std::uint32_t>(place::control) >> 4 & 3];
  if (mode != FE_TONEAREST) std::fesetround(mode);
  compute_in<double>(instruction, thread);
  if (mode != FE_TONEAREST) std::fesetround(FE_TONEAREST);
}

}  // namespace bifovea::igpu
