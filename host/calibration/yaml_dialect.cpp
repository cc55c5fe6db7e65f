// From YAML as OpenCV reads it, and as people edit it, to the standard kind.
#include <algorithm>
#include <bifovea/error.hpp>
#include <cctype>

#include "calibration/tree.hpp"

namespace bifovea::calibration {
namespace {

/// That of the first line that is indented with spaces.
std::size_t indentation_of(std::string_view text) {
  for (auto at = text.find("\n "); at != std::string_view::npos; at = text.find("\n ", at + 1)) {
    const std::size_t end = text.find_first_not_of(' ', at + 1);
    if (end < text.size() && text[end] > '#') return end - at - 1;
  }
  return 1;
}

/// OpenCV's "%YAML:1.0" is no valid directive, and YAML forbids the tabs that editors put in.
std::string standard_form(std::string_view text) {
  constexpr int most_tag_directives = 100;  // libyaml compares each with all before it.
  const std::size_t tab = std::min<std::size_t>(indentation_of(text), 8);
  if (text.size() + (tab - 1) * std::ranges::count(text, '\t') > most_mebibytes << 20) {
    throw ParameterError("with spaces for its tabs, it is too large for a calibration");
  }
  std::string standard;
  int tag_directives = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\t') {
      standard.append(tab, ' ');
    } else if (text[at] != '%') {
      standard += text[at];
    } else if (text.substr(at).starts_with("%TAG") && ++tag_directives > most_tag_directives) {
      throw ParameterError(detail::concat("the YAML has more than ", most_tag_directives, " tags"));
    } else {
      standard += text.substr(at).starts_with("%YAML") ? '#' : '%';
    }
  }
  return standard;
}

bool is_in_key(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

/// OpenCV needs no space after a key's colon, as in `data:[1, 2]`, and writes `{ x:1 }` itself.
std::string with_spaced_colons(std::string_view text) {
  std::string spaced;
  spaced.reserve(text.size());
  bool may_be_key = true;
  bool is_in_braces = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    spaced += letter;
    if (letter == ':' && may_be_key && at > 0 && at + 1 < text.size() &&
        (is_in_key(text[at - 1]) || text[at - 1] == ' ') && text[at + 1] > ' ') {
      spaced += ' ';
    }
    if (letter == '{' || letter == '}') is_in_braces = letter == '{';
    if (letter == '\n' || letter == '\r' || letter == '{' || (letter == ',' && is_in_braces)) {
      may_be_key = true;
    } else if (!is_in_key(letter) && letter != ' ' && letter != '-') {
      may_be_key = false;
    }
  }
  return spaced;
}

}  // namespace

Entries parse_yaml(std::string_view written) {
  const std::string standard = standard_form(written);
  const std::string spaced = with_spaced_colons(standard);
  try {
    return entries_of(parse_yaml_trees(spaced));
  } catch (const ParameterError&) {
    // What looked like a key may lie in a text that runs over several lines.
    if (spaced == standard) throw;
    const std::exception_ptr fault = std::current_exception();
    try {
      return entries_of(parse_yaml_trees(standard));
    } catch (const ParameterError&) {
      std::rethrow_exception(fault);
    }
  }
}

}  // namespace bifovea::calibration
