// Parameters' values as the command line writes them.
#pragma once

#include <bifovea/parameter.hpp>

namespace bifovea::cli {

/// Throws a ParameterError that names `what` unless the text has the parameter's form. Its range is
/// not checked.
Value parse_value(const Parameter& parameter, const std::string& what, std::string_view text);

/// That form, for help: "INT", "SIZE", "x-sobel|normalized".
std::string form_of(const Parameter& parameter);

/// Names on the command line have dashes for underscores.
std::string with_dashes(std::string name);
std::string with_underscores(std::string name);

}  // namespace bifovea::cli
