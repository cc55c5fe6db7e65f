// YAML and JSON, as the nested values that both are.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "calibration/entries.hpp"

namespace bifovea::calibration {

inline constexpr std::size_t most_nodes = std::size_t{1} << 20;

struct Node {
  enum Kind { scalar, sequence, mapping };

  Kind kind = scalar;
  std::string text = {};  ///< Of a scalar, shortened().
  /// A mapping's keys and values in turn, or the first `most_words` items of a sequence.
  std::vector<std::shared_ptr<const Node>> children = {};
};

using Tree = std::shared_ptr<const Node>;

/// The root of each document. With their aliases written out, they hold a bounded number of nodes.
/// Throws a ParameterError that gives the line at fault.
std::vector<Tree> parse_yaml_trees(std::string_view text);

Entries entries_of(const std::vector<Tree>& roots);

}  // namespace bifovea::calibration
