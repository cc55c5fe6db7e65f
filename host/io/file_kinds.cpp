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

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  const char* format;
};

/// The first that fits counts.
constexpr auto foreign_signatures = std::to_array<Signature>({
    {4, "ftypavi", "an AVIF picture"},
    {4, "ftyphei", "a HEIC picture"},
    {4, "ftypmif1", "a HEIF picture"},
    {4, "ftypcrx", "a camera's raw photo"},
    {4, "ftyp", "an MP4 video"},
    {8, "AVI ", "an AVI video"},
    {0, "\x1a\x45\xdf\xa3", "a Matroska or WebM video"},
    {0, "YUV4MPEG2", "a Y4M video"},
    {0, "\xff\x0a", "a JPEG XL picture"},
    {4, "JXL ", "a JPEG XL picture"},
    {4, "jP  ", "a JPEG 2000 picture"},
    {0, "\xff\x4f\xff\x51", "a JPEG 2000 picture"},
    {0, "v/1\x01", "an OpenEXR picture"},
    {0, "#?RADIANCE", "a Radiance HDR picture"},
    {0, "8BPS", "a Photoshop (PSD) picture"},
    {0, "qoif", "a QOI picture"},
    {0, "DDS ", "a DDS picture"},
    {128, "DICM", "a DICOM picture"},
});

}  // namespace

std::string ending_of(const fs::path& path) {
  return detail::lower_case(path.extension().string());
}

bool has_readable_ending(const fs::path& path) {
  return ends_in_one_of(path,
                        " .png .jpg .jpeg .webp .tif .tiff .bmp .gif .pgm .ppm .pbm .pnm .pam ");
}

bool has_foreign_ending(const fs::path& path) {
  return ends_in_one_of(path,
                        " .heic .heif .avif .jxl .jp2 .exr .hdr .tga .qoi"
                        " .psd .dng .cr2 .cr3 .nef .arw .orf .raf .rw2 .dcm .svg .ico ");
}

bool has_video_ending(const fs::path& path) {
  return ends_in_one_of(path,
                        " .mp4 .m4v .mov .mkv .webm .avi .wmv .mpg .mpeg .mts .m2ts .ts .flv"
                        " .3gp .y4m .mjpeg .mjpg .h264 .h265 ");
}

bool is_named_like_media(const fs::path& path) {
  return has_readable_ending(path) || has_foreign_ending(path) || has_video_ending(path);
}

bool names_one_video(const fs::path& path) {
  return !ends_in_one_of(path, " .png .jpg .jpeg .npy .m3u8 .mpd ");
}

std::optional<std::string> foreign_format_of(Reader& reader) {
  const std::string_view start = reader.peek(132);
  for (const auto& [offset, bytes, format] : foreign_signatures) {
    if (start.substr(std::min(offset, start.size())).starts_with(bytes)) return format;
  }
  if (!has_foreign_ending(reader.name())) return std::nullopt;
  return "a " + ending_of(reader.name()) + " picture";
}

std::optional<std::string> foreign_format_of(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return std::nullopt;
  try {
    Reader reader(path);
    return sniff(reader) == Format::pfm ? "a PFM of floats" : foreign_format_of(reader);
  } catch (const FileError&) {
    return has_foreign_ending(path) ? std::optional("a " + ending_of(path) + " picture")
                                    : std::nullopt;
  }
}

bool holds_media(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  if (is_named_like_media(path)) return true;
  try {
    Reader reader(path);
    return sniff(reader) != Format::unknown || foreign_format_of(reader);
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
