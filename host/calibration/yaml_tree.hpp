#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bifovea::calibration {

struct YamlNode {
  enum Kind { scalar, sequence, mapping };

  Kind kind = scalar;
  std::string text = {};  ///< Of a scalar, shortened().
  /// A mapping's keys and values in turn, or the first `most_words` items of a sequence.
  std::vector<std::shared_ptr<const YamlNode>> children = {};
};

/// The root of each document. With their aliases written out, they hold a bounded number of nodes.
/// Throws a ParameterError that gives the line at fault.
std::vector<std::shared_ptr<const YamlNode>> parse_yaml_trees(std::string_view text);

}  // namespace bifovea::calibration
