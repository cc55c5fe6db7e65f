// The forms that are read a line at a time: Middlebury's, KITTI's and ROS's INI.
#include <bifovea/error.hpp>
#include <cctype>

#include "calibration/entries.hpp"

namespace bifovea::calibration {
namespace {

/// A comma between two digits stays in its word, which is then refused as a number.
std::vector<std::string_view> words_of(std::string_view text) {
  constexpr std::string_view gaps = " \t\r[];";
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(gaps);
       start != std::string_view::npos && words.size() < most_words;) {
    const std::size_t end = text.find_first_of(gaps, start);
    std::string_view word = text.substr(start, end - start);
    if (word.ends_with(',')) word.remove_suffix(1);
    if (!word.empty()) words.emplace_back(word);
    start = text.find_first_not_of(gaps, end);
  }
  return words;
}

/// Calls `use` with each line that has words, less its comment, and with that line's number.
template <class Use>
void for_each_line(std::string_view text, const Use& use) {
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = text.substr(0, std::min(end, text.substr(0, end).find('#')));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    if (!words_of(line).empty()) use(line.substr(line.find_first_not_of(" \t")), number);
  }
}

}  // namespace

Entries parse_assignments(std::string_view text) {
  Entries entries;
  for_each_line(text, [&](std::string_view line, int number) {
    const std::size_t sign = line.find('=');
    const std::vector<std::string_view> key = words_of(line.substr(0, sign));
    if (sign == std::string_view::npos || key.size() != 1) {
      throw ParameterError(detail::concat("line ", number, " is not like key=value"));
    }
    add_entry(entries, key[0], words_of(line.substr(sign + 1)));
  });
  return entries;
}

bool has_kitti_projection(std::string_view text) {
  bool found = false;
  for_each_line(text, [&](std::string_view line, int /*number*/) {
    const std::size_t colon = line.find(':');
    const bool is_named = line.starts_with("P_rect_0") || (colon == 2 && line[0] == 'P');
    found |= is_named && colon != std::string_view::npos &&
             line.find('[') == std::string_view::npos &&
             words_of(line.substr(colon + 1)).size() > 2;
  });
  return found;
}

// The tracking benchmark's files have no colon after some keys.
Entries parse_rows(std::string_view text) {
  Entries entries;
  for_each_line(text, [&](std::string_view line, int /*number*/) {
    const std::size_t end = std::min(line.find_first_of(": \t"), line.size());
    add_entry(entries, line.substr(0, end), words_of(line.substr(std::min(end + 1, line.size()))));
  });
  return entries;
}

// Each camera has a section [image] and one of its own name. A key is a line, and its numbers
// follow.
std::vector<Entries> parse_ini(std::string_view text) {
  std::vector<Entries> cameras;
  for_each_line(text, [&](std::string_view line, int number) {
    if (line.starts_with("[image]")) cameras.emplace_back();
    if (cameras.size() > 2) throw ParameterError("it has more than 2 cameras");
    if (cameras.empty() || line[0] == '[') return;
    Entries& entries = cameras.back();
    if (std::isalpha(static_cast<unsigned char>(line[0])) != 0) {
      std::string key;
      for (const std::string_view word : words_of(line)) key.append(key.empty() ? "" : "_") += word;
      if (key == "rectification" || key == "projection") key += "_matrix";
      return add_entry(entries, key, {});
    }
    if (entries.empty()) throw ParameterError(detail::concat("line ", number, " follows no key"));
    for (const std::string_view word : words_of(line)) {
      if (entries.back().words.size() < most_words) entries.back().words.push_back(shortened(word));
    }
  });
  return cameras;
}

}  // namespace bifovea::calibration
