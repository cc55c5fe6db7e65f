// What a file is by its name, or by its first bytes, whether or not we can read it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace bifovea::io {

/// In lower case, with its dot.
std::string ending_of(const std::filesystem::path& path);

/// PNG, JPEG and PNM.
bool has_readable_ending(const std::filesystem::path& path);
/// A still picture in any other format.
bool has_foreign_ending(const std::filesystem::path& path);
bool has_video_ending(const std::filesystem::path& path);
/// Any of those three.
bool is_named_like_media(const std::filesystem::path& path);

/// Whether it is an ordinary file that is a picture or a video, by its name or its content.
bool holds_media(const std::filesystem::path& path);

/// A warning, if a file of the format that `ending` stands for is to get another format's name.
std::optional<std::string> misnaming(const std::filesystem::path& path, const std::string& ending);
/// Puts that on standard error.
void warn_of_misnaming(const std::filesystem::path& path, const std::string& ending);

}  // namespace bifovea::io
