// Built from libyaml's events, since its own loader keeps every number of a large map, and its time
// grows with the square of the nesting and of the number of anchors.
#include <yaml.h>

#include <map>

#include "calibration/tree.hpp"
#include "io/reader.hpp"

namespace bifovea::calibration {
namespace {

using detail::concat;

std::string text_of(const yaml_char_t* letters) {
  return letters == nullptr ? "" : reinterpret_cast<const char*>(letters);
}

class TreeParser {
 public:
  explicit TreeParser(std::string_view text) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
  }
  TreeParser(const TreeParser&) = delete;
  TreeParser& operator=(const TreeParser&) = delete;
  ~TreeParser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  std::vector<Tree> take_documents() {
    std::vector<Tree> roots;
    while (advance() != YAML_STREAM_END_EVENT) {
      if (event_.type != YAML_DOCUMENT_START_EVENT) continue;
      advance();
      roots.push_back(take_node(0, true));
    }
    return roots;
  }

 private:
  struct Anchored {
    Tree node;
    std::size_t nodes;
  };

  [[noreturn]] static void fail(const yaml_mark_t& place, const std::string& reason) {
    throw ParameterError(concat("line ", place.line + 1, ": the YAML ", reason));
  }

  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    fail(parser_.problem_mark,
         concat("is damaged (", parser_.problem != nullptr ? parser_.problem : "", ')'));
  }

  void count(std::size_t nodes) {
    nodes_ += nodes;
    if (nodes_ <= most_nodes) return;
    fail(event_.start_mark, concat("has more than ", most_nodes, " values, counting its aliases'"));
  }

  Tree take_alias(bool wanted) {
    const auto found = anchors_.find(text_of(event_.data.alias.anchor));
    if (found == anchors_.end()) fail(event_.start_mark, "is damaged (found undefined alias)");
    if (wanted) count(found->second.nodes);
    return found->second.node;
  }

  [[nodiscard]] std::string anchor() const {
    if (event_.type == YAML_SCALAR_EVENT) return text_of(event_.data.scalar.anchor);
    return text_of(event_.type == YAML_MAPPING_START_EVENT ? event_.data.mapping_start.anchor
                                                           : event_.data.sequence_start.anchor);
  }

  void take_children(Node& node, int depth, bool wanted) {
    if (depth == io::most_nesting) {
      fail(event_.start_mark, concat("is nested more than ", io::most_nesting, " deep"));
    }
    node.kind = event_.type == YAML_MAPPING_START_EVENT ? Node::mapping : Node::sequence;
    while (advance() != YAML_MAPPING_END_EVENT && event_.type != YAML_SEQUENCE_END_EVENT) {
      const bool fits = node.kind == Node::mapping || node.children.size() < most_words;
      Tree child = take_node(depth + 1, wanted && fits);
      if (wanted && fits) node.children.push_back(std::move(child));
    }
  }

  /// The node that starts with the present event. One that is not wanted may be null.
  Tree take_node(int depth, bool wanted) {
    if (event_.type == YAML_ALIAS_EVENT) return take_alias(wanted);
    const std::string name = anchor();
    const bool kept = wanted || !name.empty();
    const std::size_t nodes_before = nodes_;
    Node node;
    if (event_.type != YAML_SCALAR_EVENT) {
      take_children(node, depth, kept);
    } else if (kept) {
      node.text = shortened(text_of(event_.data.scalar.value));
    }
    if (!kept) return nullptr;
    count(1);
    Tree made = std::make_shared<const Node>(std::move(node));
    if (!name.empty()) anchors_[name] = {made, nodes_ - nodes_before};
    return made;
  }

  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::map<std::string, Anchored> anchors_;
  std::size_t nodes_ = 0;
};

}  // namespace

std::vector<Tree> parse_yaml_trees(std::string_view text) {
  return TreeParser(text).take_documents();
}

}  // namespace bifovea::calibration
