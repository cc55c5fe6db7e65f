#include "signatures/condition.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

namespace bifovea::signatures {
namespace {

using Value = std::int64_t;

struct Operator {
  Token token;
  int precedence;
  Value (*apply)(Value, Value);
};

constexpr std::array<Operator, 11> operators{{
    {"||", 1, [](Value a, Value b) -> Value { return a != 0 || b != 0; }},
    {"&&", 2, [](Value a, Value b) -> Value { return a != 0 && b != 0; }},
    {"==", 3, [](Value a, Value b) -> Value { return a == b; }},
    {"!=", 3, [](Value a, Value b) -> Value { return a != b; }},
    {"<", 4, [](Value a, Value b) -> Value { return a < b; }},
    {">", 4, [](Value a, Value b) -> Value { return a > b; }},
    {"<=", 4, [](Value a, Value b) -> Value { return a <= b; }},
    {">=", 4, [](Value a, Value b) -> Value { return a >= b; }},
    {"+", 5, [](Value a, Value b) { return a + b; }},
    {"-", 5, [](Value a, Value b) { return a - b; }},
    {"*", 6, [](Value a, Value b) { return a * b; }},
}};

/// Precedence climbing. Operands are held to 32 bits, so that no result overflows.
class Parser {
 public:
  explicit Parser(const Tokens& tokens) : tokens_(tokens) {}

  std::optional<bool> whole() {
    const Value value = expression(1);
    return is_understood_ && at_ == tokens_.size() ? std::optional(value != 0) : std::nullopt;
  }

 private:
  bool takes(Token token) {
    if (at_ == tokens_.size() || tokens_[at_] != token) return false;
    ++at_;
    return true;
  }

  Value give_up() {
    is_understood_ = false;
    at_ = tokens_.size();
    return 0;
  }

  Value operand() {
    if (takes("!")) return operand() == 0 ? 1 : 0;
    if (takes("-")) return -operand();
    if (takes("(")) {
      const Value value = expression(1);
      return takes(")") ? value : give_up();
    }
    if (at_ == tokens_.size()) return give_up();
    const Token digits = tokens_[at_++];
    const char* last = digits.data() + digits.size();
    std::int32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), last, value);
    const bool is_octal = digits.size() > 1 && digits[0] == '0';
    return error == std::errc() && end == last && !is_octal ? value : give_up();
  }

  Value expression(int least_precedence) {
    Value value = operand();
    while (at_ < tokens_.size()) {
      const auto* next = std::ranges::find(operators, tokens_[at_], &Operator::token);
      if (next == operators.end() || next->precedence < least_precedence) break;
      ++at_;
      value = next->apply(value, expression(next->precedence + 1));
      if (value != static_cast<std::int32_t>(value)) return give_up();
    }
    return value;
  }

  const Tokens& tokens_;
  std::size_t at_ = 0;
  bool is_understood_ = true;
};

}  // namespace

std::optional<bool> evaluate(const Tokens& tokens) {
  return Parser(tokens).whole();
}

}  // namespace bifovea::signatures
