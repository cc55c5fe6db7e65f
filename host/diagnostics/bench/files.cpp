#include "diagnostics/bench/files.hpp"

#include <bifovea/bench/results_json.hpp>
#include <bifovea/grid_file.hpp>
#include <bifovea/io.hpp>
#include <bifovea/video.hpp>

#include "io/cascades/cascade_file.hpp"
#include "io/cascades/cascade_xml.hpp"
#include "io/inflating_reader.hpp"
#include "io/picture_frames.hpp"
#include "io/text.hpp"

namespace bifovea::diagnostics {
namespace {

using Path = std::filesystem::path;

HostImage<Rgb> read_colour(const Path& file) {
  const Picture picture = read_picture(file);
  return io::to_rgb(picture, picture.bits);
}

std::vector<HostImage<Rgb>> read_frames(const Path& input, int count) {
  Video video = open_video(input.string());
  std::vector<HostImage<Rgb>> frames;
  while (std::ssize(frames) < count) {
    const auto frame = video.read();
    if (!frame) break;
    frames.push_back(io::to_rgb(frame->image, frame->image.bits));
  }
  return frames;
}

faces::ViolaJones read_opencv_cascade(const Path& file) {
  std::ignore = read_cascade(file);  // For its errors, which name the file.
  return io::parse_cascade_xml(io::read_cascade_bytes(file));
}

std::string read_unpacked(const Path& file) {
  io::Reader reader(file);
  io::InflatingReader unpacked(reader);
  std::string bytes;
  for (std::string_view piece; !(piece = unpacked.take_some()).empty();) bytes += piece;
  return bytes;
}

}  // namespace

bench::DataFiles data_files_in(const Path& folder) {
  return {folder,           [](const Path& file) { return to_grey(read_picture(file)); },
          read_colour,      read_frames,
          read_grid_energy, read_opencv_cascade,
          read_unpacked};
}

bench::Results read_results(const Path& file) {
  constexpr std::size_t most_mebibytes = 64;
  io::Reader reader(file);
  const std::string_view bytes = reader.take_rest(most_mebibytes, "results");
  return reader.naming_lack_of_memory([&] {
    const std::string text = io::decode_text(reader, bytes);
    try {
      return bench::parse_results(text);
    } catch (const FileError& damage) {
      reader.fail(damage.what());
    }
  });
}

}  // namespace bifovea::diagnostics
