// What the name of an output says about its form.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bifovea::cli {

/// Which of the endings the option's file name has, in either case. A pipe or a device with none of
/// them gets the first. Throws a ParameterError for any other name.
std::size_t ending_among(const char* option, const std::filesystem::path& path,
                         const std::vector<std::string>& endings);

/// The same, but it returns the ending.
inline std::string picture_ending(const char* option, const std::filesystem::path& path,
                                  const std::vector<std::string>& endings) {
  return endings[ending_among(option, path, endings)];
}

/// Refuses the names for which FFmpeg would write a still picture or many files.
void require_one_video(const char* option, const std::string& name);

/// Whether it is a folder already, or else has no ending and is no pipe or device.
bool names_folder(const std::filesystem::path& path);

}  // namespace bifovea::cli
