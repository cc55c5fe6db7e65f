#include "io/picture_writing.hpp"

#include <bifovea/internal/text.hpp>
#include <bifovea/io.hpp>

#include "io/file_kinds.hpp"
#include "io/formats.hpp"
#include "io/picture_frames.hpp"

namespace bifovea {
namespace {

bool is_tiff(const std::string& ending) {
  return ending == ".tif" || ending == ".tiff";
}

bool is_jpeg(const std::string& ending) {
  return ending == ".jpg" || ending == ".jpeg";
}

}  // namespace

bool io::can_hold(const std::string& ending, PixelType pixel) {
  if (ending == ".npy") return true;
  if (is_tiff(ending)) return pixel.element <= ElementType::f32;
  if (is_jpeg(ending) && pixel.channels % 2 == 0) return false;
  return pixel.element == ElementType::u8 ||
         (pixel.element == ElementType::u16 && ending == ".png");
}

std::string io::encode_picture(const std::string& ending, const Picture& picture,
                               std::optional<int> quality) {
  if (is_jpeg(ending)) return encode_jpeg(picture, quality);
  if (ending == ".webp") return encode_webp(picture, quality);
  return is_tiff(ending) ? encode_tiff(to_array(picture)) : encode_png(picture);
}

std::string io::encode_array(const std::string& ending, const HostArray& image,
                             std::optional<int> quality) {
  if (ending == ".npy") return encode_npy(image);
  return is_tiff(ending) ? encode_tiff(image) : encode_picture(ending, picture_of(image), quality);
}

void write_picture(const std::filesystem::path& path, const HostArray& image,
                   std::optional<int> quality) {
  using detail::concat;
  const std::string ending = io::ending_of(path);
  std::vector<std::string> endings = io::picture_endings;
  endings.emplace_back(".npy");
  if (std::ranges::count(endings, ending) == 0)
    throw ParameterError(concat("the name of a picture must end in ", detail::one_of(endings),
                                ", unlike ", path.string()));
  if (image.shape().depth != 1)
    throw ParameterError(concat("a picture is one image, not ", image.shape()));
  if (const PixelType pixel = image.shape().pixel; !io::can_hold(ending, pixel)) {
    std::erase_if(endings, [&](const std::string& other) { return !io::can_hold(other, pixel); });
    throw ParameterError(concat("a ", ending, " file cannot hold pixels of ", pixel,
                                "; end the name in ", detail::one_of(endings)));
  }
  if (quality && !is_jpeg(ending) && ending != ".webp")
    throw ParameterError("quality has no effect on a " + ending + " file");
  if (quality) detail::require_range("the quality", *quality, 1, 100);
  system::PendingFile(path, io::encode_array(ending, image, quality)).commit();
}

void write_picture(const std::filesystem::path& path, const Picture& picture,
                   std::optional<int> quality) {
  io::require_consistent(picture);
  write_picture(path, to_array(picture), quality);
}

}  // namespace bifovea
