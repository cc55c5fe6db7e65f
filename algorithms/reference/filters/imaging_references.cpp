// The imaging operations, by the plain functions that their classes are tested against.
#include <bifovea/reference/faces.hpp>
#include <bifovea/reference/imaging.hpp>
#include <bifovea/reference/operations.hpp>
#include <bifovea/reference/smoothing.hpp>

namespace bifovea::reference::imaging_references {
namespace {

using Arrays = std::vector<HostArray>;

template <class Pixel>
Arrays as_result(const Call& call, const HostImage<Pixel>& image) {
  HostArray result(call.results[0]);
  std::ranges::copy(image.pixels(), result.view<Pixel>().row(0));
  return {result};
}

Grey grey_input(const Call& call) {
  return call.arrays[0].image<std::uint8_t>();
}

Field field_input(const Call& call) {
  return field_of(call.input().size, [&](int x, int y) {
    return detail::element_at(call.arrays[0], {x, y, 0, 0});
  });
}

HostArray from_field(const ArrayShape& shape, const Field& field) {
  return detail::array_of(shape, [&](detail::ElementPlace at) { return field(at.x, at.y); });
}

Arrays to_grey(const Call& call) {
  if (call.input().pixel.channels == 1) return call.arrays;
  HostImage<Rgb> colour = call.arrays[0].image<Rgb>();
  if (call.get<bool>("bgr")) {
    for (Rgb& pixel : std::span(colour.data(), colour.size().area()))
      std::swap(pixel.red, pixel.blue);
  }
  return as_result(call, grey_of(colour));
}

Arrays integral(const Call& call) {
  const Integrals tables = integrate(grey_input(call));
  const auto kind = call.get<std::string>("kind");
  return kind == "squares" ? as_result(call, tables.squares)
                           : as_result(call, kind == "sums" ? tables.sums : tables.tilted);
}

Arrays cleaned(const Call& call) {
  const CleanUp steps = call.get<std::optional<CleanUp>>("clean_up").value_or(CleanUp::classic());
  return as_result(call, clean(grey_input(call), steps, 1));
}

Arrays pyramid(const Call& call) {
  Field level = field_input(call);
  Arrays levels;
  for (const ArrayShape& shape : call.results) {
    if (!levels.empty()) level = reduce(level, call.get<std::string>("sampling") == "centred");
    levels.push_back(from_field(shape, level));
  }
  return levels;
}

}  // namespace

std::vector<Reference> describe() {
  constexpr double of_floats = 1e-3;
  return {{"to_grey", to_grey},
          {"integral", integral},
          {"clean_mask", cleaned},
          {"fill_holes",
           [](const Call& call) {
             return as_result(call, clean(grey_input(call), {{}, true}, 1));
           }},
          {"gaussian_pyramid", pyramid, of_floats}};
}

}  // namespace bifovea::reference::imaging_references
