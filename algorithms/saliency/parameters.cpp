#include <bifovea/internal/parameter_tables.hpp>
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

const ParameterTable& table_of(const ChannelWeights& /*parameters*/) {
  using P = ChannelWeights;
  const auto weight = [](const std::string& name, auto field, const char* help) {
    return Parameter(name, field, help)
        .from(0.001, 1000)
        .or_zero()
        .known_as("the weight of " + name)
        .without_flag();
  };
  static const ParameterTable table{
      "ChannelWeights",
      "How much each channel counts. 1 is the model's own balance, and 0 leaves it out.",
      {
          weight("intensity", &P::intensity, "Contrast in brightness"),
          weight("colour", &P::colour, "Contrast in colour"),
          weight("orientation", &P::orientation, "Contrast in the direction of edges"),
          weight("corners", &P::corners,
                 "Corners; by default 1 for the tuned model, and 0 for itti98"),
          weight("flicker", &P::flicker, "Change since the frame before"),
          weight("faces", &P::faces, "The faces that a run is given"),
      }};
  return table;
}

const ParameterTable& table_of(const SaliencyParameters& /*parameters*/) {
  using P = SaliencyParameters;
  static const ParameterTable table{
      "SaliencyParameters",
      "Itti, Koch and Niebur's model of attention.",
      {
          Parameter("model", &P::model, {"tuned", "itti98"},
                    "Tuned to predict fixations, or as published")
              .known_as("the model"),
          Parameter("weights", &P::weights, "How much each channel counts").without_flag(),
          Parameter("centre_prior", &P::centre_prior,
                    "How much the map is weighted toward the centre")
              .from(0, 1)
              .known_as("the centre prior")
              .without_flag(),
          Parameter("iterative_rounds", &P::iterative_rounds,
                    "Above 0, the normalisation takes its iterative form, which leaves few peaks")
              .from(0, 10)
              .known_as("the number of iterative rounds")
              .without_flag(),
      }};
  return table;
}

void SaliencyParameters::validate() const {
  check_fields(weights);
  check_fields(*this);
  for (int channel = 0; channel <= static_cast<int>(SaliencyChannel::faces); ++channel) {
    if (weight_of(static_cast<SaliencyChannel>(channel)) > 0) return;
  }
  throw ParameterError("every channel has a weight of 0");
}

}  // namespace bifovea
