#include <bifovea/cutout.hpp>
#include <bifovea/internal/parameter_tables.hpp>

namespace bifovea {

const ParameterTable& table_of(const CutoutParameters& /*parameters*/) {
  using P = CutoutParameters;
  static const ParameterTable table{
      "CutoutParameters",
      "How an object is cut out.",
      {
          Parameter("iterations", &P::iterations, "Rounds of learning the colours and cutting")
              .from(1, 100)
              .known_as("the number of iterations"),
          Parameter(
              "smoothness", &P::smoothness,
              "What a pixel of outline costs where there is no edge; less keeps thinner parts")
              .from(0, 1000)
              .known_as("the smoothness"),
          Parameter("working_pixels", &P::working_pixels,
                    "A larger region is reduced to this, and its outline is then cut at full size")
              .from(1024, 1 << 20)
              .known_as("the number of working pixels"),
      }};
  return table;
}

void CutoutParameters::validate() const {
  check_fields(*this);
}

}  // namespace bifovea
