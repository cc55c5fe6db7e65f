// YAML as OpenCV and ROS write it, and JSON, which is YAML too.
#include <yaml.h>

#include <algorithm>
#include <bifovea/error.hpp>
#include <memory>
#include <span>

#include "host/calibration/entries.hpp"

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
  const std::string tab(std::min<std::size_t>(indentation_of(text), 8), ' ');
  std::string standard;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\t') {
      standard += tab;
    } else {
      standard += text.substr(at).starts_with("%YAML") ? '#' : text[at];
    }
  }
  return standard;
}

std::string text_of(const yaml_node_t& node) {
  if (node.type != YAML_SCALAR_NODE) return {};
  return {reinterpret_cast<const char*>(node.data.scalar.value), node.data.scalar.length};
}

std::span<const yaml_node_pair_t> pairs_of(const yaml_node_t& node) {
  if (node.type != YAML_MAPPING_NODE) return {};
  return {node.data.mapping.pairs.start, node.data.mapping.pairs.top};
}

class Document {
 public:
  explicit Document(yaml_parser_t& parser) {
    if (yaml_parser_load(&parser, &document_) != 0) return;
    throw ParameterError(detail::concat("line ", parser.problem_mark.line + 1,
                                        ": the YAML is damaged (",
                                        parser.problem != nullptr ? parser.problem : "", ')'));
  }
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() { yaml_document_delete(&document_); }

  /// False past the file's last document.
  bool add_to(Entries& entries) {
    const yaml_node_t* root = yaml_document_get_root_node(&document_);
    if (root != nullptr) add_pairs(*root, "", entries);
    return root != nullptr;
  }

 private:
  const yaml_node_t& node(int index) { return *yaml_document_get_node(&document_, index); }

  /// A matrix is a mapping with its numbers under "data".
  const yaml_node_t& content_of(const yaml_node_t& value) {
    for (const yaml_node_pair_t& pair : pairs_of(value)) {
      if (text_of(node(pair.key)) == "data") return node(pair.value);
    }
    return value;
  }

  void add_words(const yaml_node_t& value, int levels, std::vector<std::string>& words) {
    if (value.type != YAML_SEQUENCE_NODE || levels == 0) return words.push_back(text_of(value));
    for (const int item :
         std::span(value.data.sequence.items.start, value.data.sequence.items.top)) {
      if (words.size() == most_words) return;
      add_words(node(item), levels - 1, words);
    }
  }

  void add_pairs(const yaml_node_t& mapping, const std::string& prefix, Entries& entries) {
    for (const yaml_node_pair_t& pair : pairs_of(mapping)) {
      const std::string key = prefix + text_of(node(pair.key));
      const yaml_node_t& value = content_of(node(pair.value));
      if (value.type == YAML_MAPPING_NODE && prefix.empty()) {
        add_pairs(value, key + '.', entries);
      } else {
        entries.push_back({key, {}});
        add_words(value, 2, entries.back().words);
      }
    }
  }

  yaml_document_t document_{};
};

}  // namespace

Entries parse_yaml(std::string_view written) {
  const std::string text = standard_form(written);
  yaml_parser_t parser;
  if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
  const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owner(&parser, yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()),
                               text.size());
  Entries entries;
  while (Document(parser).add_to(entries)) {
  }
  return entries;
}

}  // namespace bifovea::calibration
