#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bifovea::cli {

/// Refuses, before any work is done, an output that cannot be written or that would replace an
/// input or another output.
void check_outputs(const std::vector<std::filesystem::path>& outputs,
                   const std::vector<std::filesystem::path>& inputs);

/// Which of the endings the option's file name has, in either case. Throws a ParameterError if
/// none.
std::size_t ending_among(const char* option, const std::filesystem::path& path,
                         const std::vector<std::string>& endings);

/// Refuses the names for which ffmpeg would write a still picture or many files.
void require_one_video(const char* option, const std::string& name);

bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

struct Output {
  std::filesystem::path path;
  std::string bytes;
};

/// No file is replaced until all have been written in full.
void write_together(const std::vector<Output>& outputs);

}  // namespace bifovea::cli
