// The parameters of a source's kernels, so that a launch can be checked against them.
//
// They are read from the text, because no driver tells them: CUDA gives only their sizes, and
// OpenCL does not resolve a typedef, and need say nothing of a cached binary. Whatever the reader
// cannot be sure of stays unknown, and is then checked by size alone.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <bifovea/program.hpp>

namespace bifovea::signatures {

struct Type {
  detail::Numbers numbers = detail::Numbers::unknown;
  std::size_t bytes = 0;  ///< 0 if unknown.
  bool is_unsigned = false;
  bool is_pointer = false;  ///< The other fields then describe what it points to.
};

struct Parameter {
  std::string name;
  std::string type_name;  ///< As written, without its qualifiers.
  Type type;
  bool is_image = false;          ///< The first of the three that IMAGE() declares.
  bool is_computed_with = false;  ///< The kernel is seen to use its elements as numbers.
  bool is_const = false;          ///< It, or what it points to.
};

using Signature = std::vector<Parameter>;
using Signatures = std::map<std::string, Signature, std::less<>>;

/// `source` has its prelude and its includes in place. Of the options, the -D ones count.
Signatures read_signatures(std::string_view source, const std::vector<std::string>& options);

/// Throws a ParameterError that names the first parameter whose argument cannot be meant for it.
/// There is one argument for each parameter. With `takes_addresses`, as under CUDA, a pointer and a
/// 64-bit integer may stand for each other.
void check_types(const std::string& kernel, const Signature& signature,
                 std::span<const detail::Argument> arguments, bool takes_addresses);

}  // namespace bifovea::signatures
