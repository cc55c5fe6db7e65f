// What a file is by its name, or by its first bytes, whether or not we can read it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace bifovea::io {

class Reader;

/// In lower case, with its dot.
std::string ending_of(const std::filesystem::path& path);

/// A picture in one of the formats that we read, other than NPY.
bool has_readable_ending(const std::filesystem::path& path);
/// A still picture in any other format.
bool has_foreign_ending(const std::filesystem::path& path);
bool has_video_ending(const std::filesystem::path& path);
/// Any of those three.
bool is_named_like_media(const std::filesystem::path& path);

/// Not a name for which FFmpeg would write a still picture or many files.
bool names_one_video(const std::filesystem::path& path);

/// Such as "an AVIF picture", for a picture or video that read_picture() does not read.
std::optional<std::string> foreign_format_of(Reader& reader);
std::optional<std::string> foreign_format_of(const std::filesystem::path& path);

/// Whether it is an ordinary file that is a picture or a video, by its name or its content.
bool holds_media(const std::filesystem::path& path);

/// A warning, if a file of the format that `ending` stands for is to get another format's name.
std::optional<std::string> misnaming(const std::filesystem::path& path, const std::string& ending);
/// Puts that on standard error.
void warn_of_misnaming(const std::filesystem::path& path, const std::string& ending);

}  // namespace bifovea::io
