#include <bifovea/faces.hpp>
#include <bifovea/internal/parameter_tables.hpp>

namespace bifovea {

const ParameterTable& table_of(const FaceParameters& /*parameters*/) {
  using P = FaceParameters;
  static const ParameterTable table{
      "FaceParameters",
      "How a photo is searched.",
      {
          Parameter("scale", &P::scale, "The factor from each size of box to the next")
              .from(1.001, 16)
              .known_as("the scale"),
          Parameter("neighbors", &P::neighbors,
                    "A face needs more windows than this; 0 lists every window")
              .at_least(0)
              .known_as("the number of neighbors"),
          Parameter("min_size", &P::min_size, "The smallest box; by default the cascade's window")
              .from(1, max_image_side)
              .known_as("the minimum size"),
          Parameter("max_size", &P::max_size, "The largest box; by default the photo")
              .from(1, max_image_side)
              .known_as("the maximum size"),
      }};
  return table;
}

void FaceParameters::validate() const {
  check_fields(*this);
  if (min_size && max_size &&
      (min_size->width > max_size->width || min_size->height > max_size->height)) {
    throw ParameterError(
        detail::concat("the minimum size, ", *min_size, ", exceeds the maximum size, ", *max_size));
  }
}

}  // namespace bifovea
