#include "cli/stereo/plan.hpp"

#include <cmath>

#include "cli/common/console.hpp"
#include "cli/stereo/grey_input.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

void note_unit(const Calibration& calibration, double baseline) {
  const double unit = calibration.metres_per_unit;
  const char* name = unit == 1 ? "metres" : unit == 0.01 ? "centimetres" : "millimetres";
  note(concat("the calibration does not say its unit, so its baseline of ", baseline / unit,
              " is taken for ", name,
              "; if that is wrong, give --calib-unit (for a board "
              "measured in squares, a square's side in metres)"));
}

/// All that hints at another size, when the files state none.
void note_if_off_centre(const Calibration& calibration, Size size) {
  constexpr double usual = 0.15;
  const double x = calibration.left.matrix[2];
  const double y = calibration.left.matrix[5];
  if (std::abs(x / size.width - 0.5) < usual && std::abs(y / size.height - 0.5) < usual) return;
  note(concat("the calibration may be for another image size: it states none, and its centre, ",
              fixed(x, 0), ',', fixed(y, 0), ", is far from the middle of ", size));
}

void note_about_rig(const StereoJob& job, const Calibration& calibration, const StereoPlan& plan) {
  const DepthGeometry& geometry = plan.geometry;
  if (!calibration.size) note_if_off_centre(calibration, plan.left.size);
  if (job.is_metric() && calibration.is_unit_guessed) note_unit(calibration, geometry.baseline);
  if (geometry.side != Side::right) {
    constexpr std::array places{"", "to the left of", "below", "above"};
    note(concat("by the calibration, the camera of ", job.right.string(), " stands ",
                places[static_cast<int>(geometry.side)], " that of ", job.left.string(),
                "; the search follows that, and the results are in the view of the latter"));
  }
  const int farthest = static_cast<int>(std::floor(-geometry.offset));
  if (!calibration.disparities && std::abs(geometry.offset) >= 1 &&
      plan.search.min_disparity == 0) {
    note(concat("the farthest points have a disparity of ", farthest, " in this calibration; ",
                "--min-disparity ", farthest, " starts the search there"));
  }
}

}  // namespace

void require_one_size(const StereoJob& job, Size left, Size right) {
  if (left == right) return;
  throw FileError(concat("the images differ in size: ", job.left.string(), " is ", left, " and ",
                         job.right.string(), " is ", right, "; a pair has one size"));
}

void note_deep_input(const StereoJob& job, const std::filesystem::path& path, int bits,
                     int brightest) {
  if (!job.uses_all_bits()) return note(describe_depth(path, bits, brightest >> (bits - 8)));
  if (job.bits || brightest >> (bits - 2) != 0) return;
  note(concat(path.string(), " is read as ", bits, "-bit, but reaches only ", brightest,
              " (for a 12-bit camera, give --bits 12)"));
}

StereoPlan plan_stereo(const StereoJob& job, FrameFormat left, FrameFormat right) {
  if (job.calibration.empty()) return {left, right, choose_search(job, left.size, std::nullopt)};
  CalibrationHints hints = job.hints;
  hints.has_grey_images = left.channels == 1;
  const Calibration calibration = read_calibration(job.calibration, hints);
  for (const std::string& text : calibration.notes) note(text);
  const StereoRig rig = calibration.rig(left.size, job.alpha);
  const DepthGeometry geometry = rig.geometry();
  const Search search =
      choose_search(job, matched_size(left.size, geometry.side), calibration.disparities);
  StereoPlan plan{left, right, search, rig, geometry, calibration.metres_per_unit};
  note_about_rig(job, calibration, plan);
  return plan;
}

}  // namespace bifovea::cli
