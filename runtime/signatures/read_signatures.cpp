#include <algorithm>
#include <charconv>

#include "signatures/preprocessor.hpp"
#include "signatures/signature.hpp"

namespace bifovea::signatures {
namespace {

using detail::Numbers;

bool is_among(Token token, std::initializer_list<Token> tokens) {
  return std::ranges::find(tokens, token) != tokens.end();
}

bool is_qualifier(Token token) {
  return is_among(token, {"const", "volatile", "restrict", "__restrict", "__restrict__", "struct",
                          "__global", "global", "__constant", "constant", "__private", "private"});
}

/// Such as uint or float4.
std::optional<Type> built_in_type(Token name) {
  static const std::map<Token, Type> scalars{
      {"char", {Numbers::integers, 1}},  {"uchar", {Numbers::integers, 1, true}},
      {"short", {Numbers::integers, 2}}, {"ushort", {Numbers::integers, 2, true}},
      {"int", {Numbers::integers, 4}},   {"uint", {Numbers::integers, 4, true}},
      {"long", {Numbers::integers, 8}},  {"ulong", {Numbers::integers, 8, true}},
      {"float", {Numbers::floats, 4}},   {"double", {Numbers::floats, 8}}};
  const std::size_t digits = std::min(name.find_first_of("12348"), name.size());
  const auto scalar = scalars.find(name.substr(0, digits));
  const Token lanes = name.substr(digits);
  if (scalar == scalars.end() || !is_among(lanes, {"", "2", "3", "4", "8", "16"})) return {};
  std::size_t count = 1;
  std::from_chars(lanes.data(), lanes.data() + lanes.size(), count);
  Type type = scalar->second;
  type.bytes *= count == 3 ? 0 : count;  // Three lanes take the room of four only under OpenCL.
  return type;
}

/// Whether an element of `name` stands next to arithmetic or is given a number other than 0.
bool is_computed_with(Token name, const Tokens& body) {
  const auto is_arithmetic = [](Token token) {
    return is_among(token, {"+", "-", "*", "/", "%", "<", ">", "<=", ">="});
  };
  for (std::size_t at = 1; at + 2 < body.size(); ++at) {
    const bool is_row = body[at] == "ROW" && body[at + 2] == name;
    if (!is_row && body[at] != name) continue;
    const std::size_t index = (is_row ? closing_of(body, at + 1) : at) + 1;
    if (index >= body.size() || body[index] != "[") continue;
    const std::size_t after = closing_of(body, index) + 1;
    if (after + 1 >= body.size()) continue;
    const Token assigned = body[after] == "=" ? body[after + 1] : "0";
    const bool is_given_a_number = is_number(assigned) && !assigned.starts_with('0');
    if (is_arithmetic(body[at - 1]) || is_arithmetic(body[after]) || is_given_a_number) return true;
  }
  return false;
}

class Reader {
 public:
  void take(const Preprocessor::Declaration& declaration) {
    const Tokens& tokens = declaration.tokens;
    // One with no end of its own may hold several, if a macro made them.
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at] == "{") {
        at = closing_of(tokens, at);
      } else if (tokens[at] == "typedef") {
        at = take_typedef(declaration, at + 1);
      } else if (is_among(tokens[at], {"__kernel", "kernel", "__global__"}) &&
                 declaration.is_certain) {
        at = take_kernel(declaration, at + 1);
      }
    }
  }

  Signatures signatures;

 private:
  [[nodiscard]] Type type_named(const Tokens& words) const {
    if (!words.empty() && words[0] == "unsigned") {
      Type type = built_in_type(words.size() == 1 ? "int" : words[1]).value_or(Type{});
      type.is_unsigned = true;
      return type;
    }
    if (words.size() != 1) return {};
    if (const auto type = built_in_type(words[0])) return *type;
    const auto found = typedefs_.find(words[0]);
    return found == typedefs_.end() ? Type{} : found->second;
  }

  /// Of tokens such as `const uint * values`.
  [[nodiscard]] Parameter declared_by(Tokens tokens) const {
    const bool is_array = std::ranges::count(tokens, "[") > 0;
    tokens.erase(std::ranges::find(tokens, "["), tokens.end());
    const bool is_const = std::ranges::count(tokens, "const") > 0;
    const bool is_pointer = std::erase(tokens, "*") > 0 || is_array;
    std::erase_if(tokens, is_qualifier);
    if (tokens.size() < 2) return {};
    Parameter parameter{std::string(tokens.back()), "", {}};
    tokens.pop_back();
    for (const Token word : tokens)
      parameter.type_name.append(parameter.type_name.empty() ? "" : " ").append(word);
    parameter.type = type_named(tokens);
    parameter.type.is_pointer |= is_pointer;
    parameter.is_const = is_const;
    return parameter;
  }

  /// A struct holds integers or floats if all its members do.
  [[nodiscard]] Type struct_type(const Tokens& tokens, std::size_t brace) const {
    std::optional<Numbers> shared;
    for (Tokens member : items_within(tokens, brace, ";")) {
      if (member.empty()) continue;
      member.erase(std::ranges::find(member, ","), member.end());
      const Numbers numbers = declared_by(member).type.numbers;
      shared = shared.value_or(numbers) == numbers ? numbers : Numbers::unknown;
    }
    return {shared.value_or(Numbers::unknown)};
  }

  /// These two return the place of the last token that they took.
  std::size_t take_typedef(const Preprocessor::Declaration& declaration, std::size_t start) {
    const Tokens& tokens = declaration.tokens;
    std::optional<Type> composed;
    std::size_t end = start;
    for (; end < tokens.size() && tokens[end] != ";"; ++end) {
      if (tokens[end] != "{") continue;
      composed = struct_type(tokens, end);
      end = closing_of(tokens, end);
    }
    end = std::min(end, tokens.size());
    const Type type =
        composed ? *composed : declared_by({tokens.begin() + start, tokens.begin() + end}).type;
    typedefs_[tokens[end - 1]] = declaration.is_certain ? type : Type{};
    return end;
  }

  std::size_t take_kernel(const Preprocessor::Declaration& declaration, std::size_t at) {
    const Tokens& tokens = declaration.tokens;
    // Attributes have brackets too.
    while (at + 1 < tokens.size() && (tokens[at + 1] != "(" || tokens[at].starts_with("__"))) {
      at = tokens[at + 1] == "(" ? closing_of(tokens, at + 1) + 1 : at + 1;
    }
    if (at + 1 >= tokens.size()) return at;
    Signature signature;
    for (const Tokens& item : items_within(tokens, at + 1)) {
      if (item.empty() || item == Tokens{"void"}) continue;
      Parameter parameter = declared_by(item);
      parameter.is_computed_with = is_computed_with(parameter.name, declaration.body);
      if (!signature.empty() && parameter.name == signature.back().name + "_offset")
        signature.back().is_image = true;
      signature.push_back(std::move(parameter));
    }
    signatures[std::string(tokens[at])] = std::move(signature);
    return closing_of(tokens, at + 1);
  }

  std::map<Token, Type> typedefs_;
};

}  // namespace

Signatures read_signatures(std::string_view source, const std::vector<std::string>& options) {
  std::string text;
  for (const std::string& option : options) {
    if (!option.starts_with("-D")) continue;
    const std::size_t sign = option.find('=');
    text += detail::concat("#define ", option.substr(2, sign - 2), ' ',
                           sign == std::string::npos ? "1" : option.substr(sign + 1), '\n');
  }
  text += source;
  Preprocessor preprocessor;
  Reader reader;
  for (const auto& declaration : preprocessor.declarations_of(text)) reader.take(declaration);
  return std::move(reader.signatures);
}

}  // namespace bifovea::signatures
