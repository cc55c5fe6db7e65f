#include <array>
#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/motion.hpp>

namespace bifovea {
namespace {

// Within these, no product in a kernel overflows or becomes denormal.
constexpr double least_setting = 1e-6;
constexpr double most_setting = 1e12;
constexpr double least_rate = 1e-9;

}  // namespace

const ParameterTable& table_of(const AdaptiveParameters& /*parameters*/) {
  using P = AdaptiveParameters;
  static const ParameterTable table{
      "AdaptiveParameters",
      "A consensus of samples, steadied against shake and changes of exposure.",
      {
          Parameter("threshold", &P::threshold, "The least change that counts, in grey levels")
              .from(1, 255)
              .known_as("the threshold"),
          Parameter("absorb_frames", &P::absorb_frames,
                    "The most frames for which a still object stays foreground")
              .from(1, 65000)
              .known_as("the frames until an object is absorbed"),
          Parameter("shadows", &P::shadows, "Whether shadows are told from objects")
              .with_flag("--no-shadows", "Count shadows as moving"),
      }};
  return table;
}

// NOLINTNEXTLINE(readability-function-size): one table, with a row for each of OpenCV's settings.
const ParameterTable& table_of(const Mog2Parameters& /*parameters*/) {
  using P = Mog2Parameters;
  static const ParameterTable table{
      "Mog2Parameters",
      "OpenCV's BackgroundSubtractorMOG2, with its defaults. Its names are in brackets.",
      {
          Parameter("history", &P::history, "The frames that the model remembers")
              .at_least(1)
              .known_as("the history"),
          Parameter("gaussians", &P::gaussians, "How many Gaussians a pixel has (NMixtures)")
              .from(1, 16)
              .known_as("the number of Gaussians"),
          Parameter("background_threshold", &P::background_threshold,
                    "Squared deviations within which a pixel is background (VarThreshold)")
              .from(least_setting, most_setting)
              .known_as("the background threshold")
              .with_flag("--var-threshold"),
          Parameter("ownership_threshold", &P::ownership_threshold,
                    "Squared deviations within which a Gaussian learns (VarThresholdGen)")
              .from(least_setting, most_setting)
              .known_as("the ownership threshold")
              .with_flag("--var-threshold-gen"),
          Parameter("background_share", &P::background_share,
                    "The weight that makes up the background (BackgroundRatio)")
              .from(0, 1)
              .known_as("the background share")
              .with_flag("--background-ratio"),
          Parameter("new_variance", &P::new_variance, "A new Gaussian's variance (VarInit)")
              .from(least_setting, most_setting)
              .known_as("the new variance")
              .with_flag("--var-init"),
          Parameter("least_variance", &P::least_variance,
                    "The least variance of a Gaussian (VarMin)")
              .from(least_setting, most_setting)
              .known_as("the least variance")
              .with_flag("--var-min"),
          Parameter("most_variance", &P::most_variance, "The most variance of a Gaussian (VarMax)")
              .from(least_setting, most_setting)
              .known_as("the most variance")
              .with_flag("--var-max"),
          Parameter("complexity_prior", &P::complexity_prior,
                    "How soon an unused Gaussian is dropped (ComplexityReductionThreshold)")
              .from(least_rate, 0.5)
              .or_zero()
              .known_as("the complexity prior"),
          Parameter("shadows", &P::shadows, "Whether shadows are told from objects")
              .with_flag("--no-shadows", "Count shadows as moving"),
          Parameter("shadow_value", &P::shadow_value, "A shadow's value in the model's mask")
              .from(0, 255)
              .known_as("the shadow value"),
          Parameter("shadow_ratio", &P::shadow_ratio,
                    "The darkest shadow, as a share of the background (ShadowThreshold)")
              .from(least_setting, 1)
              .known_as("the shadow ratio")
              .with_flag("--shadow-threshold"),
          Parameter("learning_rate", &P::learning_rate,
                    "The weight of each new frame; by default it follows the history")
              .from(least_rate, 1)
              .or_zero()
              .known_as("the learning rate"),
      }};
  return table;
}

const ParameterTable& table_of(const GmmParameters& /*parameters*/) {
  using P = GmmParameters;
  static const ParameterTable table{
      "GmmParameters",
      "Stauffer and Grimson's mixture of Gaussians.",
      {
          Parameter("gaussians", &P::gaussians, "How many Gaussians a pixel has")
              .from(3, 7)
              .known_as("the number of Gaussians"),
          Parameter("learning_rate", &P::learning_rate, "The weight of each new frame")
              .from(least_rate, 1)
              .known_as("the learning rate"),
          Parameter("background_weight", &P::background_weight,
                    "A match that weighs more is background")
              .from(0, 1)
              .known_as("the background weight"),
          Parameter("new_deviation", &P::new_deviation,
                    "A new Gaussian's deviation, in 8-bit grey levels")
              .from(least_setting, 255)
              .known_as("the new deviation"),
          Parameter("least_deviation", &P::least_deviation,
                    "The least deviation, in 8-bit grey levels")
              .from(least_setting, 255)
              .known_as("the least deviation"),
      }};
  return table;
}

const ParameterTable& table_of(const MotionParameters& /*parameters*/) {
  using P = MotionParameters;
  static const ParameterTable table{
      "MotionParameters",
      "From frames to objects.",
      {
          Parameter("model", &P::model,
                    "The background model; a name stands for that model's defaults")
              .without_flag(),
          Parameter("clean_up", &P::clean_up,
                    "What is done to the model's mask; by default, default_clean_up(model)")
              .without_flag(),
          Parameter("min_area", &P::min_area,
                    "A smaller object is not listed, but stays in the mask")
              .at_least(0)
              .known_as("the minimum area")
              .without_flag(),
      }};
  return table;
}

const ParameterTable& table_of(const TrackerParameters& /*parameters*/) {
  using P = TrackerParameters;
  static const ParameterTable table{
      "TrackerParameters",
      "How objects are followed.",
      {
          Parameter("most_missed_frames", &P::most_missed_frames,
                    "The frames for which a hidden object keeps its id")
              .from(0, 100'000)
              .known_as("the frames that a track may miss")
              .with_flag("--max-missed"),
          Parameter("delay_frames", &P::delay_frames,
                    "The most frames by which confirmed tracks, and their events, come late")
              .from(0, 1000)
              .known_as("the delay of the tracks")
              .with_flag("--delay"),
      }};
  return table;
}

void validate(const BackgroundParameters& parameters) {
  std::visit([](const auto& one) { check_fields(one); }, parameters);
}

CleanUp default_clean_up(const BackgroundParameters& model) {
  if (!std::holds_alternative<AdaptiveParameters>(model)) return CleanUp::classic();
  return {{{CleanUp::median, 5}, {CleanUp::dilate, 5}, {CleanUp::erode, 5}}};
}

int usual_min_area(Size frame) {
  constexpr std::size_t frame_per_least_object = 5000;
  return static_cast<int>(detail::checked_image_size(frame).area() / frame_per_least_object);
}

const char* model_name(const BackgroundParameters& parameters) {
  return std::array{"adaptive", "mog2", "gmm"}[parameters.index()];
}

}  // namespace bifovea
