#include "core/border.hpp"

#include <algorithm>

#include <bifovea/internal/elements.hpp>
#include <bifovea/internal/text.hpp>

namespace bifovea {
namespace {

/// In the order of Border::Rule.
std::vector<std::string> border_names() {
  return {"mirror", "reflect", "repeat", "wrap", "constant"};
}

}  // namespace

std::vector<Parameter> with_border(std::vector<Parameter> parameters, const char* by_default) {
  parameters.push_back(Parameter("border", by_default, "What lies beyond the image's edge")
                           .among(border_names())
                           .by_keyword());
  parameters.push_back(
      Parameter("border_value", 0.0, "The level of a constant border, in every channel")
          .by_keyword());
  return parameters;
}

Border border_of(const Operation::Job& job) {
  const std::vector<std::string> names = border_names();
  const auto name = job.get<std::string>("border");
  const auto rule = static_cast<Border::Rule>(std::ranges::find(names, name) - names.begin());
  const auto given = job.get<double>("border_value");
  if (given != 0 && rule != Border::constant) {
    throw ParameterError(
        detail::concat("border_value needs the border \"constant\", not \"", name, '"'));
  }
  const ElementType element = job.input().pixel.element;
  const double value = detail::element_at(
      detail::array_of({{element, 1}, {1, 1}}, [&](detail::ElementPlace) { return given; }), {});
  return {rule, kind_of(element) == 'f' ? 0 : static_cast<int>(static_cast<std::int64_t>(value)),
          static_cast<float>(value)};
}

}  // namespace bifovea
