// The parameters `border` and `border_value`, for an operation that reads beyond an image's edge.
#pragma once

#include <bifovea/operation.hpp>

namespace bifovea {

/// As kernels_cl/imaging/border.h takes it.
struct Border {
  enum Rule : int { mirror, reflect, repeat, wrap, constant };

  Rule rule = mirror;
  int integer = 0;
  float number = 0;
};

/// `parameters`, and then those two, which Python takes by keyword.
std::vector<Parameter> with_border(std::vector<Parameter> parameters,
                                   const char* by_default = "mirror");

/// The job's border, with its value rounded and saturated to the first input's element type.
/// Throws a ParameterError if a value is given that the border would ignore.
Border border_of(const Operation::Job& job);

}  // namespace bifovea
