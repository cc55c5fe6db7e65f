// Turns a kernel for one image into one for many. docs/internals/framework.md explains.
#pragma once

#include "backend.hpp"

namespace bifovea::detail {

/// What differs between the members of a launch, in the order of their rows in its table.
struct Differences {
  struct Parameter {
    std::size_t place;
    std::size_t words;  ///< All of a value's. A pointer has one: its distance in bytes.
  };

  /// If not, member z has the groups of slice z. If so, all the groups lie along x: the table then
  /// starts with the number of members, and each row with its first group and its groups across.
  bool grids = false;
  std::vector<Parameter> parameters;
  /// Where several launches share a table: the length of its rows, and this launch's first column.
  std::optional<std::size_t> shared_row_words;
  std::size_t first_column = 0;

  [[nodiscard]] std::size_t row_words() const {
    std::size_t words = grids ? 2 : 0;
    for (const Parameter& parameter : parameters) words += parameter.words;
    return words;
  }
};

/// The source of that kernel alone, with a table as its last parameter. A group adds its member's
/// row of the table to the arguments. Nothing if the kernel is not found as plain text.
std::optional<backend::Source> lifted_source(const backend::KernelInfo& kernel,
                                             const Differences& differences);

}  // namespace bifovea::detail
