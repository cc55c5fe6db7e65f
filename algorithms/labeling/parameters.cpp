#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/labeling.hpp>

namespace bifovea {

const ParameterTable& table_of(const LabelParameters& /*parameters*/) {
  using P = LabelParameters;
  static const ParameterTable table{
      "LabelParameters",
      "What makes a component.",
      {
          Parameter("connectivity", &P::connectivity, "How many neighbours a pixel has")
              .only({4, 8})
              .known_as("the connectivity"),
          Parameter("min_area", &P::min_area, "A smaller component gets no label and no entry")
              .at_least(0)
              .known_as("the minimum area"),
      }};
  return table;
}

void LabelParameters::validate() const {
  check_fields(*this);
}

}  // namespace bifovea
