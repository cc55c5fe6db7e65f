// The names that Python knows each struct's fields and each enumerator by. They are stored in
// pickles, so none may change.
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
BIFOVEA_NAMES(Prefilter, "x_sobel", "normalized");
BIFOVEA_NAMES(Lens, "standard", "fisheye");
BIFOVEA_NAMES(Side, "right", "left", "below", "above");
BIFOVEA_NAMES(Morphology::Operation, "erode", "dilate", "open", "close");
BIFOVEA_NAMES(CleanUp::Operation, "erode", "dilate", "median");
BIFOVEA_NAMES(Mark, "none", "background", "object");
BIFOVEA_NAMES(Cascade::Kind, "haar", "lbp", "sparse");
BIFOVEA_NAMES(SaliencyModel, "tuned", "itti98");
BIFOVEA_NAMES(SaliencyChannel, "intensity", "colour", "orientation", "corners", "flicker", "faces");

BIFOVEA_FIELDS(DeviceInfo, "Device", F(id), F(backend), F(name), F(vendor), F(driver), F(kind),
               F(compute_units), F(memory_bytes), F(unified_memory));
BIFOVEA_STRUCT(BlockMatchParameters, F(disparities), F(min_disparity), F(block), F(prefilter),
               F(prefilter_size), F(prefilter_cap), F(texture), F(uniqueness), F(left_right_check),
               F(speckle_size), F(speckle_range), F(left_region), F(right_region));
BIFOVEA_STRUCT(SemiGlobalParameters, F(disparities), F(min_disparity), F(paths), F(p1), F(p2),
               F(uniqueness), F(sub_pixel), F(median), F(left_right_check), F(speckle_size),
               F(speckle_range));
BIFOVEA_STRUCT(TileMatchParameters, F(tile), F(disparities));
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
BIFOVEA_STRUCT(AdaptiveParameters, F(threshold), F(absorb_frames), F(shadows));
BIFOVEA_STRUCT(Mog2Parameters, F(history), F(gaussians), F(background_threshold),
               F(ownership_threshold), F(background_share), F(new_variance), F(least_variance),
               F(most_variance), F(complexity_prior), F(shadows), F(shadow_value), F(shadow_ratio),
               F(learning_rate));
BIFOVEA_STRUCT(GmmParameters, F(gaussians), F(learning_rate), F(background_weight),
               F(new_deviation), F(least_deviation));
BIFOVEA_STRUCT(CleanUp, F(steps), F(fill_holes));
BIFOVEA_STRUCT(MotionParameters, F(model), F(clean_up), F(min_area));
BIFOVEA_STRUCT(TrackerParameters, F(most_missed_frames));
BIFOVEA_STRUCT(LabelParameters, F(connectivity), F(min_area));
BIFOVEA_STRUCT(CutoutParameters, F(iterations), F(smoothness), F(working_pixels));
BIFOVEA_STRUCT(FaceParameters, F(scale), F(neighbors), F(min_size), F(max_size));
BIFOVEA_STRUCT(TrainingParameters, F(stages), F(samples), F(margin), F(max_roll), F(mirror),
               F(false_rate), F(seed));
BIFOVEA_STRUCT(ChannelWeights, F(intensity), F(colour), F(orientation), F(corners), F(flicker),
               F(faces));
BIFOVEA_STRUCT(SaliencyParameters, F(model), F(weights), F(centre_prior), F(iterative_rounds));

#undef F
#undef BIFOVEA_STRUCT
#undef BIFOVEA_FIELDS
#undef BIFOVEA_NAMES

/// What crosses as a tuple.
template <class Value, class Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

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
