#include <bifovea/io.hpp>
#include <bifovea/platform/files.hpp>

#include "io/disparity_file.hpp"
#include "io/file_kinds.hpp"
#include "io/formats.hpp"

namespace bifovea {

using io::Format;

Format io::sniff(io::Reader& reader) {
  const std::string_view start = reader.peek(6);

  if (start.starts_with("\x89PNG")) return Format::png;
  if (start.starts_with("\xff\xd8")) return Format::jpeg;
  if (start.starts_with("\x93NUMPY")) return Format::npy;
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
      case Format::pnm:
        return io::decode_pnm(reader);
      case Format::npy:
        return io::decode_npy_picture(reader);
      case Format::pfm:
        reader.fail("a PFM holds floats of no set range, but a picture of 8 or 16 bits is needed");
      case Format::unknown:
        break;
    }
    reader.fail("it is not a PNG, JPEG, PNM or NPY image");
  });
}

Picture read_picture(const std::filesystem::path& path) {
  io::Reader reader(path);
  return io::decode_picture(reader);
}

HostImage<float> read_floats(const std::filesystem::path& path) {
  io::Reader reader(path);
  const Format format = sniff(reader);
  if (format != Format::pfm && format != Format::npy) reader.fail("it is not a PFM or NPY file");
  return reader.naming_lack_of_memory([&] {
    return format == Format::pfm ? io::decode_pfm(reader) : io::decode_npy_floats(reader);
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
