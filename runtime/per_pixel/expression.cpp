// C's grammar of expressions, by precedence climbing.
#include "per_pixel/expression.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <limits>
#include <map>

#include <bifovea/error.hpp>
#include <bifovea/internal/text.hpp>

namespace bifovea::detail {
namespace {

bool is_numeral(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
  return letter == '_' || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

std::size_t word_length(std::string_view text) {
  const bool is_number =
      is_numeral(text[0]) || (text[0] == '.' && text.size() > 1 && is_numeral(text[1]));
  if (!is_number && !is_name_letter(text[0])) {
    for (const char* pair : {"&&", "||", "==", "!=", "<=", ">=", "<<", ">>", "**", "//"}) {
      if (text.starts_with(pair)) return 2;
    }
    return 1;
  }
  const bool is_decimal = is_number && !text.starts_with("0x") && !text.starts_with("0X");
  std::size_t end = 1;
  for (; end < text.size(); ++end) {
    const char letter = text[end];
    const bool is_exponent_sign = (letter == '+' || letter == '-') && (text[end - 1] | 0x20) == 'e';
    if (!is_name_letter(letter) && !is_numeral(letter) &&
        !(is_decimal && (letter == '.' || is_exponent_sign)))
      break;
  }
  return end;
}

int precedence_of(std::string_view word) {
  static const std::map<std::string_view, int> levels{
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6},
      {"!=", 6}, {"<", 7},  {"<=", 7}, {">", 7},  {">=", 7}, {"<<", 8},
      {">>", 8}, {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
  const auto found = levels.find(word);
  return found != levels.end() ? found->second : 0;
}

/// For those who write Python.
std::string_view advice_on(std::string_view word) {
  static const std::map<std::string_view, std::string_view> advice{
      {"**", "; write pow(a, b)"},   {"//", "; / of two integers is whole already"},
      {"and", "; write &&"},         {"or", "; write ||"},
      {"not", "; write !"},          {"if", "; write condition ? yes : no"},
      {"=", "; write == to compare"}};
  const auto found = advice.find(word);
  return found != advice.end() ? found->second : "";
}

std::string function_names() {
  std::vector<std::string> names;
  for (const PixelFunction& one : pixel_functions()) {
    if (is_name_letter(one.name[0])) names.emplace_back(one.name);
  }
  return one_of(names);
}

class ExpressionParser {
 public:
  explicit ExpressionParser(Expression& expression) : made_(expression) { advance(); }

  void parse() {
    choice();
    if (!word_.empty()) refuse_word("an operator");
  }

 private:
  using Place = std::size_t;

  void advance() {
    const std::string_view text = made_.text;
    position_ = std::min(text.find_first_not_of(" \t\r\n", position_ + word_.size()), text.size());
    const std::string_view rest = text.substr(position_);
    word_ = rest.substr(0, rest.empty() ? 0 : word_length(rest));
  }

  bool accept(std::string_view word) {
    if (word_ != word) return false;
    advance();
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) refuse_word(concat('"', word, '"'));
  }

  [[noreturn]] void refuse_word(std::string_view wanted) const {
    const bool is_printable = !word_.empty() && word_[0] > ' ' && word_[0] < '\x7f';
    const std::string found = is_printable    ? concat('"', word_, '"')
                              : word_.empty() ? "the end"
                                              : "a character that is not plain ASCII";
    made_.refuse(position_, concat("expected ", wanted, ", but found ", found, advice_on(word_)));
  }

  Place add(decltype(Expression::Term::what) what, std::size_t position) {
    made_.terms.push_back({std::move(what), position});
    return made_.terms.size() - 1;
  }

  Place call(std::string_view name, std::vector<Place> arguments, std::size_t position) {
    const PixelFunction* function = find_pixel_function(name, arguments.size());
    return add(Expression::Call{function, std::move(arguments)}, position);
  }

  template <class Parse>
  Place nested(const Parse& parse_inner) {
    constexpr int deepest = 200;
    if (++depth_ > deepest) made_.refuse(position_, "it is nested too deeply");
    const Place inner = parse_inner();
    --depth_;
    return inner;
  }

  Place choice() {
    const Place condition = binary(1);
    const std::size_t position = position_;
    if (!accept("?")) return condition;
    const Place yes = nested([&] { return choice(); });
    expect(":");
    const Place no = nested([&] { return choice(); });
    // As an integer, so that a float condition does not make floats of the two.
    const Place fails = call("!", {condition}, position);
    return call("?", {fails, no, yes}, position);
  }

  Place binary(int least) {
    Place left = unary();
    for (int level = 0; (level = precedence_of(word_)) >= least;) {
      const auto [name, position] = std::pair(word_, position_);
      advance();
      const Place right = binary(level + 1);
      left = call(name, {left, right}, position);
    }
    return left;
  }

  Place unary() {
    const auto [word, position] = std::pair(word_, position_);
    const auto applied = [&](std::string_view name, std::size_t at) {
      return call(name, {nested([&] { return unary(); })}, at);
    };
    if (accept("-") || accept("+") || accept("!") || accept("~")) return applied(word, position);
    if (accept("(")) {
      const std::string_view first = word_;
      const std::size_t after = made_.text.find_first_not_of(' ', position_ + first.size());
      if ((first == "int" || first == "float") && after < made_.text.size() &&
          made_.text[after] == ')') {
        advance();
        advance();
        return applied(first, position);
      }
      const Place inner = nested([&] { return choice(); });
      expect(")");
      return inner;
    }
    if (word.empty() || !advice_on(word).empty()) refuse_word("a value");
    if (is_name_letter(word[0])) return named();
    if (!is_numeral(word[0]) && !(word[0] == '.' && word.size() > 1)) refuse_word("a value");
    advance();
    return number(word, position);
  }

  Place number(std::string_view word, std::size_t position) {
    const auto reads = [](std::string_view digits, auto& value, auto... base) {
      const char* end = digits.data() + digits.size();
      const auto [stop, error] = std::from_chars(digits.data(), end, value, base...);
      return error == std::errc() && stop == end;
    };
    if (word.starts_with("0x") || word.starts_with("0X")) {
      std::uint32_t bits = 0;
      if (reads(word.substr(2), bits, 16)) return add(std::bit_cast<int>(bits), position);
    } else if (std::ranges::all_of(word, is_numeral)) {
      if (word.size() > 1 && word[0] == '0')
        made_.refuse(position,
                     "C would read a number that starts with 0 as octal; leave the 0 out");
      if (int whole = 0; reads(word, whole)) return add(whole, position);
    } else if (float real = 0;
               reads(word.substr(0, word.size() - ((word.back() | 0x20) == 'f')), real)) {
      return add(real, position);
    }
    made_.refuse(position, concat(word, " is not a number that an int or a float can hold"));
  }

  std::vector<Place> arguments() {
    std::vector<Place> places;
    if (accept(")")) return places;
    do {
      places.push_back(nested([&] { return choice(); }));
    } while (accept(","));
    expect(")");
    return places;
  }

  Place named() {
    const auto [name, position] = std::pair(word_, position_);
    advance();
    Expression::Read read{};
    if (accept("(")) {
      std::vector<Place> given = arguments();
      if (find_pixel_function(name, given.size())) return call(name, std::move(given), position);
      require_neighbour(name, given.size(), position);
      read.offset = {given[0], given[1]};
    }
    if (accept("[")) {
      read.channel = nested([&] { return choice(); });
      expect("]");
    }
    read.name = std::ranges::find(made_.names, name) - made_.names.begin();
    if (read.name == Expression::most_names)
      made_.refuse(position, concat("an expression may have at most ", read.name, " names"));
    if (read.name == made_.names.size()) made_.names.emplace_back(name);
    return add(read, position);
  }

  void require_neighbour(std::string_view name, std::size_t count, std::size_t position) const {
    const auto all = pixel_functions();
    if (const auto known = std::ranges::find(all, name, &PixelFunction::name); known != all.end()) {
      made_.refuse(position,
                   concat(name, " takes ", known->arguments,
                          known->arguments == 1 ? " argument" : " arguments", ", not ", count));
    }
    if (differs_between_devices(name)) {
      made_.refuse(position,
                   concat("each driver rounds ", name, " in its own way, so devices would",
                          " differ; make it from ", function_names()));
    }
    if (count != 2) {
      made_.refuse(position, concat("a neighbour is written ", name, "(dx, dy), and a function is ",
                                    function_names()));
    }
  }

  Expression& made_;
  std::string_view word_;
  std::size_t position_ = 0;
  int depth_ = 0;
};

}  // namespace

Expression::Expression(std::string_view source) {
  require_range("the length of an expression", std::ssize(source), 1, most_characters);
  text = source;
  ExpressionParser(*this).parse();
}

void Expression::refuse(std::size_t position, std::string_view why) const {
  constexpr std::size_t reach = 60;
  const std::size_t start = position - std::min(position, reach);
  std::string shown = text.substr(start, 2 * reach);
  std::ranges::replace_if(
      shown, [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
  throw ParameterError(concat("in the expression, at character ", position + 1, ": ", why, "\n  ",
                              shown, "\n  ", std::string(position - start, ' '), '^'));
}

bool Expression::reads_plainly(std::size_t name) const {
  return std::ranges::all_of(terms, [&](const Term& term) {
    const auto* read = std::get_if<Read>(&term.what);
    return read == nullptr || read->name != name || read->is_plain();
  });
}

}  // namespace bifovea::detail
