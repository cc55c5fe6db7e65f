// Marks from a picture that someone painted. docs/guide/cutout.md has the rules.
#pragma once

#include <bifovea/cutout.hpp>
#include <bifovea/picture.hpp>

namespace bifovea {

struct ScribbleColours {
  Rgb object{255, 255, 207};
  Rgb background{219, 0, 0};
};

struct Scribbles {
  HostImage<Mark> marks;
  std::size_t object_pixels = 0;
  std::size_t background_pixels = 0;
  /// The colour of the largest stroke that has neither of the two colours.
  std::optional<Rgb> stray_colour = {};
};

/// The strokes may be on a flat colour, on transparency or over the photo. Throws a
/// ParameterError if the sizes differ or the two colours do not.
Scribbles find_scribbles(const Picture& painted, HostView<const Rgb> photo,
                         const ScribbleColours& colours = {});

}  // namespace bifovea
