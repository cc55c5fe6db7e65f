#include <bifovea/depth_files.hpp>
#include <bifovea/platform/files.hpp>

#include "io/codecs/ply.hpp"
#include "io/disparity_file.hpp"
#include "io/file_kinds.hpp"
#include "io/formats.hpp"

namespace bifovea {

void write_depth(const std::filesystem::path& path, HostView<const float> metres) {
  if (io::disparity_format(path) == io::DisparityFormat::png) {
    throw ParameterError(path.string() + " cannot hold metres; a PNG takes 16-bit millimetres");
  }
  system::PendingFile(path, io::encode_disparity(path, metres)).commit();
}

void write_depth(const std::filesystem::path& path, HostView<const std::uint16_t> millimetres) {
  if (io::disparity_format(path) != io::DisparityFormat::png) {
    throw ParameterError(path.string() + " takes metres as floats; millimetres go in a PNG");
  }
  system::PendingFile(path, io::encode_png(millimetres)).commit();
}

void write_cloud(const std::filesystem::path& path, std::span<const CloudPoint> points) {
  io::warn_of_misnaming(path, ".ply");
  system::PendingFile(path, io::encode_ply(points)).commit();
}

}  // namespace bifovea
