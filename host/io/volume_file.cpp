#include "io/volume_file.hpp"

#include <cmath>

#include <bifovea/internal/elements.hpp>
#include <bifovea/io.hpp>
#include <bifovea/volumes.hpp>

#include "io/file_kinds.hpp"
#include "io/pages.hpp"
#include "io/picture_writing.hpp"

namespace bifovea {
namespace {

HostArray stack_pages(io::Reader& reader) {
  const std::unique_ptr<io::Pages> pages = io::open_tiff(reader);
  // Memory grows with the pages that are there, and not with those that the file claims.
  std::vector<HostArray> slices;
  while (std::optional<io::Page> page = pages->next()) {
    const ArrayShape shape = page->pixels.shape();
    if (shape.pixel.channels != 1)
      reader.fail(detail::concat("a volume has one channel, but its pages are ", shape.pixel));
    if (const auto fault = io::fault_of_volume(shape.size, pages->count())) reader.fail(*fault);
    if (!slices.empty() && shape != slices[0].shape())
      reader.fail(detail::concat("page ", slices.size(), " is ", shape, ", but page 0 is ",
                                 slices[0].shape()));
    slices.push_back(std::move(page->pixels));
  }
  if (slices.empty()) reader.fail("it holds no picture");
  HostArray volume(
      {slices[0].shape().pixel, slices[0].shape().size, static_cast<int>(slices.size())});
  for (int z = 0; z < std::ssize(slices); ++z) std::ranges::copy(slices[z].bytes(), volume.data(z));
  return volume;
}

}  // namespace

std::optional<std::string> io::fault_of_volume(Size size, std::uint64_t depth) {
  if (depth >= 1 && depth <= max_array_depth && size.area() * depth <= max_volume_voxels) return {};
  return detail::concat("it has ", depth, " slices of ", size, ", but a volume has 1 to ",
                        max_array_depth, " slices and at most ", max_volume_voxels, " voxels");
}

bool io::holds_volume(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  Reader reader(path);
  const Format format = sniff(reader);
  if (format != Format::tiff) return format == Format::npy && is_npy_volume(reader);
  const std::unique_ptr<Pages> pages = open_tiff(reader);
  const std::optional<Page> first = pages->count() > 1 ? pages->next() : std::nullopt;
  return first && first->pixels.shape().pixel.channels == 1;
}

HostArray read_volume(const std::filesystem::path& path) {
  io::Reader reader(path);
  const io::Format format = sniff(reader);
  if (format != io::Format::npy && format != io::Format::tiff)
    reader.fail("a volume must be an NPY file or a TIFF with a page for each slice");
  return reader.naming_lack_of_memory([&] {
    return format == io::Format::npy ? io::decode_npy_volume(reader) : stack_pages(reader);
  });
}

HostArray io::read_integer_volume(const std::filesystem::path& path) {
  HostArray volume = read_volume(path);
  if (volume.shape().pixel.element == ElementType::i32) return volume;
  // From 2^24 on, a float32 may be the rounding of another whole number.
  constexpr double exact_floats = 1 << 24;
  return detail::array_of(volume.shape().of(ElementType::i32), [&](detail::ElementPlace at) {
    const double value = detail::element_at(volume, at);
    if (value == std::floor(value) && std::abs(value) < exact_floats) return value;
    throw FileError(detail::concat("cannot read ", path.string(), ": it holds ", value, " at (",
                                   at.x, ", ", at.y, ", ", at.z,
                                   "), where an int32 is needed; scale and round it first"));
  });
}

void write_volume(const std::filesystem::path& path, const HostArray& volume) {
  const std::string ending = io::ending_of(path);
  if (std::ranges::count(io::volume_endings, ending) == 0)
    throw ParameterError("the name of a volume must end in .npy, .tif or .tiff, unlike " +
                         path.string());
  if (const PixelType pixel = volume.shape().pixel;
      pixel.channels != 1 || !io::can_hold(ending, pixel))
    throw ParameterError(
        detail::concat("a volume in a ", ending, " file cannot hold voxels of ", pixel));
  system::PendingFile(path, io::encode_array(ending, volume)).commit();
}

}  // namespace bifovea
