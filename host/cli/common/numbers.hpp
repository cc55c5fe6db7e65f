// Numbers on the command line. CLI11 alone would read 064 as octal.
#pragma once

#include <CLI/CLI.hpp>
#include <bifovea/error.hpp>
#include <bifovea/geometry.hpp>
#include <charconv>
#include <optional>
#include <string_view>
#include <vector>

namespace bifovea::cli {

inline std::optional<int> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

inline std::optional<double> parse_decimal(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0; start <= text.size(); start += words.back().size() + 1) {
    words.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return words;
}

/// Exactly `count` of them, between commas.
inline std::optional<std::vector<int>> parse_integers(std::string_view text, std::size_t count) {
  std::vector<int> values;
  for (std::string_view word : split(text, ',')) {
    while (word.starts_with(' ')) word.remove_prefix(1);
    const auto value = parse_integer(word);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values.size() == count ? std::optional(values) : std::nullopt;
}

/// N or WxH.
inline Size parse_size(const char* option, std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const auto width = parse_integer(text.substr(0, cross));
  const auto height = cross == std::string::npos ? width : parse_integer(text.substr(cross + 1));
  if (!width || !height) {
    throw ParameterError(detail::concat(option, " must be like 11 or 16x8, not \"", text, '"'));
  }
  return {*width, *height};
}

template <class Target>
CLI::Option* add_integer(CLI::App& parser, const char* name, Target& target, const char* help) {
  return parser.add_option(name, target, help)->transform([](const std::string& text) {
    const auto value = parse_integer(text);
    if (!value)
      throw CLI::ValidationError('"' + text + "\" is not a whole number of a usable size");
    return std::to_string(*value);
  });
}

}  // namespace bifovea::cli
