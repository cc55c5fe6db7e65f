#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace bifovea::detail {

/// ASCII only, so that the result does not depend on the locale.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  });
  return lower;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Such as "a, b or c".
inline std::string one_of(const std::vector<std::string>& words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    text.append(i == 0 ? "" : i + 1 < words.size() ? ", " : " or ").append(words[i]);
  }
  return text;
}

/// A quoted field of a CSV file. It gets an apostrophe in front if a spreadsheet would take it for
/// a formula.
inline std::string csv_text(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool like_formula = first != std::string_view::npos && text.find_first_of("=+-@") == first;
  std::string quoted = like_formula ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace bifovea::detail
