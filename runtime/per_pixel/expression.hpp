#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "per_pixel/functions.hpp"

namespace bifovea::detail {

/// An expression as it was parsed. Its types are known only once it has operands.
struct Expression {
  static constexpr std::size_t most_characters = 16384;
  static constexpr std::size_t most_names = 16;

  /// a, a(dx, dy), a[c] or a(dx, dy)[c]. Each number is the place of a term.
  struct Read {
    std::size_t name;
    std::optional<std::pair<std::size_t, std::size_t>> offset = {};
    std::optional<std::size_t> channel = {};

    [[nodiscard]] bool is_plain() const { return !offset && !channel; }
  };
  struct Call {
    const PixelFunction* function;
    std::vector<std::size_t> arguments;
  };
  struct Term {
    std::variant<int, float, Read, Call> what;
    std::size_t position;  ///< In the text.
  };

  /// Throws a ParameterError that points at the mistake.
  explicit Expression(std::string_view source);

  [[noreturn]] void refuse(std::size_t position, std::string_view why) const;
  /// Whether it reads that operand only at the element that it computes.
  [[nodiscard]] bool reads_plainly(std::size_t name) const;

  std::string text;
  std::vector<std::string> names;
  std::vector<Term> terms;  ///< Each after those that it uses. The last is the whole.
};

}  // namespace bifovea::detail
