#include <array>
#include <bifovea/motion.hpp>
#include <limits>

namespace bifovea {
namespace {

using detail::require_range;

// Within these, no product in a kernel overflows or becomes denormal.
constexpr double least_setting = 1e-6;
constexpr double most_setting = 1e12;

void require_between(const char* what, double value, double lowest, double highest) {
  if (!(value >= lowest && value <= highest)) {
    throw ParameterError(
        detail::concat(what, " must be from ", lowest, " to ", highest, ", not ", value));
  }
}

void require_zero_or_between(const char* what, double value, double highest) {
  require_between(what, value, value > 0 && value <= highest ? least_setting / 1000 : 0, highest);
}

void check(const AdaptiveParameters& p) {
  require_range("the threshold", p.threshold, 1, 255);
  require_range("the frames until an object is absorbed", p.absorb_frames, 1, 65000);
}

void check(const Mog2Parameters& p) {
  require_range("the history", p.history, 1, std::numeric_limits<int>::max());
  require_range("the number of Gaussians", p.gaussians, 1, 16);
  require_between("the background threshold", p.background_threshold, least_setting, most_setting);
  require_between("the ownership threshold", p.ownership_threshold, least_setting, most_setting);
  require_between("the background share", p.background_share, 0, 1);
  require_between("the new variance", p.new_variance, least_setting, most_setting);
  require_between("the least variance", p.least_variance, least_setting, most_setting);
  require_between("the most variance", p.most_variance, least_setting, most_setting);
  require_zero_or_between("the complexity prior", p.complexity_prior, 0.5);
  require_range("the shadow value", p.shadow_value, 0, 255);
  require_between("the shadow ratio", p.shadow_ratio, least_setting, 1);
  if (p.learning_rate) require_zero_or_between("the learning rate", *p.learning_rate, 1);
}

void check(const GmmParameters& p) {
  require_range("the number of Gaussians", p.gaussians, 3, 7);
  require_between("the learning rate", p.learning_rate, least_setting / 1000, 1);
  require_between("the background weight", p.background_weight, 0, 1);
  require_between("the new deviation", p.new_deviation, least_setting, 255);
  require_between("the least deviation", p.least_deviation, least_setting, 255);
}

}  // namespace

void validate(const BackgroundParameters& parameters) {
  std::visit([](const auto& one) { check(one); }, parameters);
}

CleanUp default_clean_up(const BackgroundParameters& model) {
  if (!std::holds_alternative<AdaptiveParameters>(model)) return CleanUp::classic();
  return {{{CleanUp::median, 5}, {CleanUp::dilate, 5}, {CleanUp::erode, 5}}};
}

const char* model_name(const BackgroundParameters& parameters) {
  return std::array{"adaptive", "mog2", "gmm"}[parameters.index()];
}

}  // namespace bifovea
