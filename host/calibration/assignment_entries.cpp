// Lines such as `cam0=[f 0 cx; 0 f cy; 0 0 1]`.
#include <bifovea/error.hpp>

#include "host/calibration/entries.hpp"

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

}  // namespace

Entries parse_assignments(std::string_view text) {
  Entries entries;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = text.substr(0, std::min(end, text.substr(0, end).find('#')));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    if (words_of(line).empty()) continue;
    const std::size_t sign = line.find('=');
    const std::vector<std::string_view> key = words_of(line.substr(0, sign));
    if (sign == std::string_view::npos || key.size() != 1) {
      throw ParameterError(detail::concat("line ", number, " is not like key=value"));
    }
    add_entry(entries, key[0], words_of(line.substr(sign + 1)));
  }
  return entries;
}

}  // namespace bifovea::calibration
