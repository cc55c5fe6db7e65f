#include "signatures/tokens.hpp"

#include <algorithm>

namespace bifovea::signatures {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_in_name(char letter) {
  const int lower = letter | 0x20;
  return is_digit(letter) || letter == '_' || (lower >= 'a' && lower <= 'z');
}

/// The length of the blank, comment or line continuation that starts the text, or 0.
std::size_t gap_at(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text.starts_with("\\\n")) return 2;
  if (text.starts_with("\\\r\n")) return 3;
  return text[0] == ' ' || text[0] == '\t' || text[0] == '\r' ? 1 : 0;
}

std::size_t token_at(std::string_view text) {
  std::size_t end = 1;
  if (is_in_name(text[0])) {
    while (end < text.size() && (is_in_name(text[end]) || (is_digit(text[0]) && text[end] == '.')))
      ++end;
  } else if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0] && text[end] != '\n')
      end += text[end] == '\\' ? 2 : 1;
    if (end < text.size() && text[end] != '\n') ++end;
  } else {
    for (const Token pair : {"##", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>"}) {
      if (text.starts_with(pair)) return 2;
    }
  }
  return std::min(end, text.size());
}

int nesting_change(Token token) {
  if (token == "(" || token == "[" || token == "{") return 1;
  return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

}  // namespace

std::vector<Tokens> lines_of(std::string_view source) {
  std::vector<Tokens> lines;
  for (bool is_new_line = true; !source.empty();) {
    std::size_t length = gap_at(source);
    if (source[0] == '\n') {
      is_new_line = true;
      length = 1;
    } else if (length == 0) {
      length = token_at(source);
      if (is_new_line) lines.emplace_back();
      is_new_line = false;
      lines.back().push_back(source.substr(0, length));
    }
    source.remove_prefix(length);
  }
  return lines;
}

bool is_name(Token token) {
  return is_in_name(token[0]) && !is_digit(token[0]);
}

bool is_number(Token token) {
  return is_digit(token[0]);
}

std::size_t closing_of(const Tokens& tokens, std::size_t opening) {
  int depth = 0;
  for (std::size_t at = opening; at < tokens.size(); ++at) {
    depth += nesting_change(tokens[at]);
    if (depth == 0) return at;
  }
  return tokens.size();
}

std::vector<Tokens> items_within(const Tokens& tokens, std::size_t opening, Token separator) {
  std::vector<Tokens> items(1);
  int depth = 0;
  for (std::size_t at = opening + 1; at < tokens.size(); ++at) {
    depth += nesting_change(tokens[at]);
    if (depth < 0) break;
    if (depth == 0 && tokens[at] == separator) {
      items.emplace_back();
    } else {
      items.back().push_back(tokens[at]);
    }
  }
  return items;
}

}  // namespace bifovea::signatures
