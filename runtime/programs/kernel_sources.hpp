#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bifovea::detail {

struct KernelFile {
  std::string_view name;  ///< Its path below kernels_cl/ or kernels_cu/.
  std::string_view text;
};

/// Every file of the two kernel folders. cmake/EmbedKernels.cmake writes the definition.
std::span<const KernelFile> kernel_files();

/// Throws a ParameterError if there is no such file.
std::string_view kernel_file(std::string_view name);

/// Replaces each `#include "file"` line by that kernel file, keeping line numbers in messages
/// right. Drivers cannot read from our binary, and the cache key must cover included text.
std::string expand_includes(std::string_view name, std::string_view text);

/// NVIDIA's OpenCL compiler ignores those line numbers, and says <kernel>:N of the whole text. This
/// puts the file and its own line in the place of each.
std::string with_own_lines(std::string log, std::string_view expanded);

}  // namespace bifovea::detail
