#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bifovea::cli {

/// Refuses, before any work is done, an output that cannot be written or that would replace an
/// input or another output.
void check_outputs(const std::vector<std::filesystem::path>& outputs,
                   const std::vector<std::filesystem::path>& inputs);

/// Throws a ParameterError unless the option's file name has this ending, in either case.
void require_ending(const char* option, const std::filesystem::path& path, const char* ending);

struct Output {
  std::filesystem::path path;
  std::string bytes;
};

/// No file is replaced until all have been written in full.
void write_together(const std::vector<Output>& outputs);

}  // namespace bifovea::cli
