#include <bifovea/internal/saliency_recipe.hpp>

namespace bifovea {

float SaliencyParameters::weight_of(SaliencyChannel channel) const {
  const std::array all{
      weights.intensity,   weights.colour,
      weights.orientation, weights.corners.value_or(model == SaliencyModel::tuned ? 1 : 0),
      weights.flicker,     weights.faces};
  detail::require_range("the channel", static_cast<int>(channel), 0, all.size() - 1);
  return all[static_cast<int>(channel)];
}

void SaliencyParameters::validate() const {
  constexpr std::array names{"intensity", "colour", "orientation", "corners", "flicker", "faces"};
  bool has_any = false;
  for (std::size_t channel = 0; channel < names.size(); ++channel) {
    const float weight = weight_of(static_cast<SaliencyChannel>(channel));
    const bool is_usable = weight == 0 || (weight >= 0.001F && weight <= 1000);
    if (!is_usable) {
      throw ParameterError(detail::concat("the weight of ", names[channel],
                                          " must be 0, or from 0.001 to 1000, not ", weight));
    }
    has_any = has_any || weight > 0;
  }
  if (!has_any) throw ParameterError("every channel has a weight of 0");
  const bool is_share = centre_prior >= 0 && centre_prior <= 1;
  if (!is_share)
    throw ParameterError(
        detail::concat("the centre prior must be from 0 to 1, not ", centre_prior));
  detail::require_range("the number of iterative rounds", iterative_rounds, 0, 10);
}

}  // namespace bifovea
