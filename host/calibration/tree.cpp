#include "calibration/tree.hpp"

namespace bifovea::calibration {
namespace {

/// A matrix is a mapping with its numbers under "data".
const Node& content_of(const Node& value) {
  for (std::size_t i = 0; value.kind == Node::mapping && i < value.children.size(); i += 2) {
    if (value.children[i]->text == "data") return *value.children[i + 1];
  }
  return value;
}

void add_words(const Node& value, int levels, std::vector<std::string_view>& words) {
  if (value.kind != Node::sequence || levels == 0) return words.push_back(value.text);
  for (const auto& item : value.children) {
    if (words.size() < most_words) add_words(*item, levels - 1, words);
  }
}

void add_pairs(const Node& mapping, const std::string& prefix, Entries& entries) {
  for (std::size_t i = 0; i < mapping.children.size(); i += 2) {
    const std::string key = prefix + mapping.children[i]->text;
    const Node& value = content_of(*mapping.children[i + 1]);
    if (value.kind == Node::mapping && prefix.empty()) {
      add_pairs(value, key + '.', entries);
    } else {
      std::vector<std::string_view> words;
      add_words(value, 2, words);
      add_entry(entries, key, words);
    }
  }
}

}  // namespace

Entries entries_of(const std::vector<Tree>& roots) {
  Entries entries;
  for (const Tree& root : roots) {
    if (root->kind == Node::mapping) add_pairs(*root, "", entries);
  }
  return entries;
}

}  // namespace bifovea::calibration
