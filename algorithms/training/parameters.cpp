#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/internal/sparse_model.hpp>
#include <bifovea/training.hpp>

namespace bifovea {

const ParameterTable& table_of(const TrainingParameters& /*parameters*/) {
  using P = TrainingParameters;
  static const ParameterTable table{
      "TrainingParameters",
      "The same examples and parameters give the same cascade, on any device.",
      {
          Parameter("stages", &P::stages, "More are slower to train, and more exact")
              .from(1, sparse::most_stages)
              .known_as("the number of stages"),
          Parameter("samples", &P::samples,
                    "How many of each class a stage learns from; time and memory follow it")
              .from(64, 1'000'000)
              .known_as("the number of samples"),
          Parameter("margin", &P::margin,
                    "What a crop shows on each side of the object, in percent of it")
              .from(0, 100)
              .known_as("the margin"),
          Parameter("max_roll", &P::max_roll,
                    "Find the object turned by up to this many degrees each way")
              .from(0, 180)
              .known_as("the maximum roll"),
          Parameter("mirror", &P::mirror, "Find its mirror image too"),
          Parameter("false_rate", &P::false_rate,
                    "False detections in a million pixels of the held-out negatives")
              .from(0, 1000)
              .known_as("the false rate"),
          Parameter("seed", &P::seed,
                    "Another seed gives another cascade of about the same quality")
              .from(0, 99'999)
              .known_as("the seed"),
      }};
  return table;
}

void TrainingParameters::validate() const {
  check_fields(*this);
}

}  // namespace bifovea
