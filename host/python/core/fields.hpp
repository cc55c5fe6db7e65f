// The names that Python knows the fields of plain data and the enumerators by. They are stored in
// pickles, so none may change. Parameter structs have tables of their own.
#pragma once

#include <bifovea/cutout.hpp>
#include <bifovea/depth_files.hpp>
#include <bifovea/graphcut.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/stereo.hpp>
#include <bifovea/training.hpp>

namespace bifovea::python {

template <class Struct>
struct Fields;

template <class Enum>
struct Names;

#define BIFOVEA_FIELDS(Struct, python_name, ...)              \
  template <>                                                 \
  struct Fields<Struct> {                                     \
    static constexpr const char* name = python_name;          \
    static void each(auto& self, auto visit) { __VA_ARGS__; } \
  }
#define BIFOVEA_STRUCT(Struct, ...) BIFOVEA_FIELDS(Struct, #Struct, __VA_ARGS__)
#define F(field) visit(#field, self.field)

/// In the order of their values.
#define BIFOVEA_NAMES(Enum, ...)                  \
  template <>                                     \
  struct Names<Enum> {                            \
    static constexpr std::array all{__VA_ARGS__}; \
  }

BIFOVEA_NAMES(DeviceKind, "gpu", "cpu", "other");
BIFOVEA_NAMES(Lens, "standard", "fisheye");
BIFOVEA_NAMES(Side, "right", "left", "below", "above");
BIFOVEA_NAMES(CleanUp::Operation, "erode", "dilate", "median");
BIFOVEA_NAMES(Mark, "none", "background", "object");
BIFOVEA_NAMES(Cascade::Kind, "haar", "lbp", "sparse");
BIFOVEA_NAMES(SaliencyChannel, "intensity", "colour", "orientation", "corners", "flicker", "faces");

BIFOVEA_FIELDS(DeviceInfo, "Device", F(id), F(backend), F(name), F(vendor), F(driver), F(kind),
               F(compute_units), F(memory_bytes), F(unified_memory));
BIFOVEA_STRUCT(Camera, F(matrix), F(distortion), F(lens));
BIFOVEA_STRUCT(Pose, F(rotation), F(translation));
BIFOVEA_STRUCT(RectifiedCamera, F(raw), F(rotation), F(projection));
BIFOVEA_STRUCT(StereoRig, F(size), F(left), F(right));
BIFOVEA_STRUCT(DepthGeometry, F(focal_x), F(focal_y), F(centre_x), F(centre_y), F(baseline),
               F(offset), F(side));
BIFOVEA_FIELDS(Calibration::Rectification, "Rectification", F(left_rotation), F(right_rotation),
               F(left_projection), F(right_projection));
BIFOVEA_STRUCT(Calibration, F(name), F(left), F(right), F(pose), F(rectification), F(size),
               F(disparities), F(metres_per_unit), F(is_unit_guessed), F(notes));
BIFOVEA_STRUCT(CleanUp, F(steps), F(fill_holes));

#undef F
#undef BIFOVEA_STRUCT
#undef BIFOVEA_FIELDS
#undef BIFOVEA_NAMES

/// What crosses as a tuple.
template <class Held, class Type>
concept Is = std::same_as<std::remove_const_t<Held>, Type>;

auto parts_of(Is<Size> auto& size) {
  return std::tie(size.width, size.height);
}
auto parts_of(Is<Rect> auto& box) {
  return std::tie(box.x, box.y, box.width, box.height);
}
auto parts_of(Is<Rgb> auto& colour) {
  return std::tie(colour.red, colour.green, colour.blue);
}
auto parts_of(Is<Stroke::Point> auto& point) {
  return std::tie(point.x, point.y);
}
auto parts_of(Is<CleanUp::Step> auto& step) {
  return std::tie(step.operation, step.side);
}
auto parts_of(Is<FrameFormat> auto& format) {
  return std::tie(format.size.width, format.size.height, format.channels, format.bits);
}

}  // namespace bifovea::python
