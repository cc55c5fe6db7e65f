// YAML as OpenCV and ROS write it, and JSON, which is YAML too.
#include <algorithm>
#include <bifovea/error.hpp>

#include "host/calibration/entries.hpp"
#include "host/calibration/yaml_tree.hpp"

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

/// A matrix is a mapping with its numbers under "data".
const YamlNode& content_of(const YamlNode& value) {
  for (std::size_t i = 0; value.kind == YamlNode::mapping && i < value.children.size(); i += 2) {
    if (value.children[i]->text == "data") return *value.children[i + 1];
  }
  return value;
}

void add_words(const YamlNode& value, int levels, std::vector<std::string_view>& words) {
  if (value.kind != YamlNode::sequence || levels == 0) return words.push_back(value.text);
  for (const auto& item : value.children) {
    if (words.size() < most_words) add_words(*item, levels - 1, words);
  }
}

void add_pairs(const YamlNode& mapping, const std::string& prefix, Entries& entries) {
  for (std::size_t i = 0; i < mapping.children.size(); i += 2) {
    const std::string key = prefix + mapping.children[i]->text;
    const YamlNode& value = content_of(*mapping.children[i + 1]);
    if (value.kind == YamlNode::mapping && prefix.empty()) {
      add_pairs(value, key + '.', entries);
    } else {
      std::vector<std::string_view> words;
      add_words(value, 2, words);
      add_entry(entries, key, words);
    }
  }
}

}  // namespace

Entries parse_yaml(std::string_view written) {
  Entries entries;
  for (const auto& root : parse_yaml_trees(standard_form(written))) {
    if (root->kind == YamlNode::mapping) add_pairs(*root, "", entries);
  }
  return entries;
}

}  // namespace bifovea::calibration
