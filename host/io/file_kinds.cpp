#include "io/file_kinds.hpp"

#include <array>
#include <iostream>

#include <bifovea/internal/text.hpp>

#include "io/formats.hpp"

namespace bifovea::io {
namespace {

namespace fs = std::filesystem;

bool ends_in_one_of(const fs::path& path, std::string_view endings) {
  return path.has_extension() && detail::contains(endings, ' ' + ending_of(path) + ' ');
}

/// GIF, WebP and AVI, TIFF and most raw photos, Matroska, Y4M, then MP4, HEIC and AVIF.
bool starts_like_foreign_media(std::string_view start) {
  using namespace std::string_view_literals;
  const std::array marks{"GIF8"sv,     "RIFF"sv, "II*\0"sv, "MM\0*"sv, "\x1a\x45\xdf\xa3"sv,
                         "YUV4MPEG2"sv};
  return std::ranges::any_of(marks, [&](auto mark) { return start.starts_with(mark); }) ||
         start.find("ftyp") == 4;
}

}  // namespace

std::string ending_of(const fs::path& path) {
  return detail::lower_case(path.extension().string());
}

bool has_readable_ending(const fs::path& path) {
  return ends_in_one_of(path, " .png .jpg .jpeg .pgm .ppm .pbm .pnm .pam ");
}

bool has_foreign_ending(const fs::path& path) {
  return ends_in_one_of(path,
                        " .webp .bmp .tif .tiff .heic .heif .avif .jxl .jp2 .exr .hdr .tga .qoi"
                        " .psd .dng .cr2 .cr3 .nef .arw .orf .raf .rw2 .dcm ");
}

bool has_video_ending(const fs::path& path) {
  return ends_in_one_of(path,
                        " .gif .mp4 .m4v .mov .mkv .webm .avi .wmv .mpg .mpeg .mts .m2ts .ts .flv"
                        " .3gp .y4m .mjpeg .mjpg .h264 .h265 ");
}

bool is_named_like_media(const fs::path& path) {
  return has_readable_ending(path) || has_foreign_ending(path) || has_video_ending(path);
}

bool holds_media(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  if (is_named_like_media(path)) return true;
  try {
    Reader reader(path);
    return sniff(reader) != Format::unknown || starts_like_foreign_media(reader.peek(12));
  } catch (const FileError&) {
    return false;
  }
}

std::optional<std::string> misnaming(const fs::path& path, const std::string& ending) {
  const bool names_a_format =
      is_named_like_media(path) ||
      ends_in_one_of(path, " .pfm .npy .pdf .ply .pcd .xyz .obj .las .csv .txt ");
  if (!names_a_format || ending_of(path) == ending) return std::nullopt;
  return detail::concat(path.string(), " is written as a ", ending,
                        " file, whatever its name says; end it in ", ending);
}

void warn_of_misnaming(const fs::path& path, const std::string& ending) {
  if (const auto warning = misnaming(path, ending))
    std::cerr << "bifovea: warning: " + *warning + '\n';
}

}  // namespace bifovea::io
