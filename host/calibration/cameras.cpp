// What every kind of file says of one camera: its matrix, its lens and its images' size.
#include <bifovea/internal/text.hpp>

#include "calibration/dialects.hpp"

namespace bifovea::calibration {
namespace {

using detail::concat;

Lens lens_of(const Entry* model, bool fisheye) {
  std::string name;
  for (const std::string& word : model != nullptr ? model->words : std::vector<std::string>())
    name += detail::lower_case(word);
  std::erase_if(name, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  const auto is_among = [&](std::string_view names) {
    return detail::contains(names, ' ' + name + ' ');
  };
  // A driver that has no distortion to report may leave the name empty.
  if (name.empty()) return fisheye ? Lens::fisheye : Lens::standard;
  if (is_among(" equidistant equi fisheye kannalabrandt kannalabrandt4 ")) return Lens::fisheye;
  if (!is_among(" plumbbob rationalpolynomial radtan radialtangential brownconrady none ")) {
    model->fail(concat("is \"", model->words[0],
                       "\", not plumb_bob, rational_polynomial, radtan or equidistant"));
  }
  if (fisheye) model->fail(concat("is ", model->words[0], ", so the lens is not a fisheye"));
  return Lens::standard;
}

}  // namespace

void add_lens(Camera& camera, const Entry* model, const Entry& coefficients, bool fisheye) {
  camera.lens = lens_of(model, fisheye);
  std::vector<double>& values = camera.distortion = coefficients.numbers();
  // Drivers fill a list of fixed length with zeros, whatever the lens.
  const auto is_whole = [&] {
    const std::size_t count = values.size();
    return count <= 4 || (camera.lens == Lens::standard &&
                          (count == 5 || count == 8 || count == 12 || count == 14));
  };
  while (!is_whole() && values.back() == 0) values.pop_back();
  try {
    camera.validate();
  } catch (const ParameterError& error) {
    coefficients.fail(concat("is wrong: ", error.what()));
  }
}

Camera camera_of(const Entry& matrix) {
  Camera camera{matrix_of<9>(matrix)};
  try {
    camera.validate();
  } catch (const ParameterError& error) {
    matrix.fail(concat("is wrong: ", error.what()));
  }
  return camera;
}

std::optional<Size> stated_size(const Entries& entries) {
  if (const Entry* both = find(entries, {"imagesize", "imgsize", "resolution"})) {
    const std::vector<double> sides = both->numbers({2});
    return Size{both->whole(sides[0]), both->whole(sides[1])};
  }
  const Entry* width = find(entries, {"imagewidth", "width", "leftwidth", "imagesizewidth"});
  const Entry* height = find(entries, {"imageheight", "height", "leftheight", "imagesizeheight"});
  if (width == nullptr && height == nullptr) return std::nullopt;
  if (width == nullptr) height->fail("is there, but no width");
  if (height == nullptr) width->fail("is there, but no height");
  return Size{width->whole(width->numbers({1})[0]), height->whole(height->numbers({1})[0])};
}

}  // namespace bifovea::calibration
