#include <bifovea/io.hpp>
#include <bifovea/platform/files.hpp>

#include "io/disparity_file.hpp"
#include "io/file_kinds.hpp"
#include "io/pages.hpp"

namespace bifovea {

using io::Format;

namespace {

HostArray first_page_of(io::Reader& reader) {
  std::optional<io::Page> page = io::open_pages(reader)->next();
  if (!page) reader.fail("it holds no picture");
  return std::move(page->pixels);
}

}  // namespace

Format io::sniff(io::Reader& reader) {
  using namespace std::string_view_literals;
  const std::string_view start = reader.peek(6);

  if (start.starts_with("\x89PNG")) return Format::png;
  if (start.starts_with("\xff\xd8")) return Format::jpeg;
  if (start.starts_with("\x93NUMPY")) return Format::npy;
  if (start == "GIF87a" || start == "GIF89a") return Format::gif;
  // Only these wait for more bytes, which a short frame in a pipe may not have.
  if (start.starts_with("RIFF"))
    return reader.peek(12).ends_with("WEBP") ? Format::webp : Format::unknown;
  if (start.starts_with("BM"))
    return reader.peek(18).ends_with("\0\0\0"sv) ? Format::bmp : Format::unknown;
  // A camera's raw file is a TIFF too, but its first page is only a preview.
  for (const std::string_view mark : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (start.starts_with(mark) && !has_foreign_ending(reader.name())) return Format::tiff;
  }
  if (start.size() >= 3 && start[0] == 'P' && start.find_first_of(" \t\r\n#") == 2) {
    if (start[1] >= '1' && start[1] <= '7') return Format::pnm;
    if (start[1] == 'f' || start[1] == 'F') return Format::pfm;
  }
  return Format::unknown;
}

Picture io::decode_picture(Reader& reader) {
  if (reader.peek(1).empty()) reader.fail("the file is empty");
  return reader.naming_lack_of_memory([&] {
    switch (sniff(reader)) {
      case Format::png:
        return io::decode_png(reader);
      case Format::jpeg:
        return io::decode_jpeg(reader);
      case Format::webp:
      case Format::tiff:
        return picture_of_numbers(first_page_of(reader), reader);
      case Format::bmp:
      case Format::gif:
        return io::decode_with_ffmpeg(reader);
      case Format::pnm:
        return io::decode_pnm(reader);
      case Format::npy:
        return io::decode_npy_picture(reader);
      case Format::pfm:
        reader.fail("a PFM holds floats of no set range, but a picture of 8 or 16 bits is needed");
      case Format::unknown:
        break;
    }
    const auto foreign = foreign_format_of(reader);
    reader.fail((foreign ? "it is " + *foreign + ", and not a " : "it is not a ") +
                readable_formats + " image");
  });
}

Picture read_picture(const std::filesystem::path& path) {
  io::Reader reader(path);
  return io::decode_picture(reader);
}

HostArray read_array(const std::filesystem::path& path) {
  io::Reader reader(path);
  if (sniff(reader) != Format::tiff) return to_array(io::decode_picture(reader));
  return reader.naming_lack_of_memory([&] { return first_page_of(reader); });
}

HostImage<float> read_floats(const std::filesystem::path& path) {
  io::Reader reader(path);
  const Format format = sniff(reader);
  return reader.naming_lack_of_memory([&] {
    if (format == Format::pfm) return io::decode_pfm(reader);
    if (format == Format::npy) return io::decode_npy_floats(reader);
    if (format != Format::tiff) reader.fail("it is not a PFM or NPY file, or a TIFF of floats");
    const HostArray page = first_page_of(reader);
    if (page.shape().pixel != pixel_type_of<float>())
      reader.fail(
          detail::concat("its pixels are ", page.shape().pixel, ", where one float32 is needed"));
    return page.image<float>();
  });
}

void write_png(const std::filesystem::path& path, HostView<const std::uint8_t> grey) {
  io::warn_of_misnaming(path, ".png");
  system::PendingFile(path, io::encode_png(grey)).commit();
}

void write_png(const std::filesystem::path& path, HostView<const Rgb> colour) {
  io::warn_of_misnaming(path, ".png");
  system::PendingFile(path, io::encode_png(colour)).commit();
}

void write_disparity(const std::filesystem::path& path, HostView<const float> pixels) {
  system::PendingFile(path, io::encode_disparity(path, pixels)).commit();
}

}  // namespace bifovea
