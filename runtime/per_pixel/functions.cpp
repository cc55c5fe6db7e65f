#include "per_pixel/functions.hpp"

#include <algorithm>
#include <vector>

namespace bifovea::detail {

std::span<const PixelFunction> pixel_functions() {
  constexpr auto whole = PixelFunction::Gives::an_integer;
  static const std::vector<PixelFunction> all{
      {"+", 1, "$0", "$0"},
      {"-", 1, "wrapping(0, -, $0)", "-$0"},
      {"!", 1, "$0 == 0", "$0 == 0.0f", whole},
      {"~", 1, "~$0", ""},
      {"*", 2, "wrapping($0, *, $1)", "$0 * $1"},
      {"/", 2, "whole_quotient($0, $1)", "exact_divide($0, $1)"},
      {"%", 2, "whole_remainder($0, $1)", ""},
      {"+", 2, "wrapping($0, +, $1)", "$0 + $1"},
      {"-", 2, "wrapping($0, -, $1)", "$0 - $1"},
      {"<<", 2, "wrapping($0, <<, $1 & 31)", ""},
      {">>", 2, "$0 >> ($1 & 31)", ""},
      {"<", 2, "$0 < $1", "$0 < $1", whole},
      {"<=", 2, "$0 <= $1", "$0 <= $1", whole},
      {">", 2, "$0 > $1", "$0 > $1", whole},
      {">=", 2, "$0 >= $1", "$0 >= $1", whole},
      {"==", 2, "$0 == $1", "$0 == $1", whole},
      {"!=", 2, "$0 != $1", "$0 != $1", whole},
      {"&", 2, "$0 & $1", ""},
      {"^", 2, "$0 ^ $1", ""},
      {"|", 2, "$0 | $1", ""},
      {"&&", 2, "$0 != 0 && $1 != 0", "$0 != 0.0f && $1 != 0.0f", whole},
      {"||", 2, "$0 != 0 || $1 != 0", "$0 != 0.0f || $1 != 0.0f", whole},
      {"?", 3, "$0 != 0 ? $1 : $2", "$0 != 0.0f ? $1 : $2"},
      {"column", 0, "own_column", ""},
      {"row", 0, "y", ""},
      {"channel", 0, "own_channel", ""},
      {"int", 1, "$0", "float_to_i32(trunc($0))", whole},
      {"float", 1, "", "$0"},
      {"abs", 1, "max($0, wrapping(0, -, $0))", "fabs($0)"},
      {"min", 2, "min($0, $1)", "lesser($0, $1)"},
      {"max", 2, "max($0, $1)", "greater($0, $1)"},
      {"clamp", 3, "min(max($0, $1), $2)", "lesser(greater($0, $1), $2)"},
      {"fabs", 1, "", "fabs($0)"},
      {"fmin", 2, "", "lesser($0, $1)"},
      {"fmax", 2, "", "greater($0, $1)"},
      {"isnan", 1, "0", "$0 != $0", whole},
      {"floor", 1, "", "floor($0)"},
      {"ceil", 1, "", "ceil($0)"},
      {"trunc", 1, "", "trunc($0)"},
      {"rint", 1, "", "rint($0)"},
      {"round", 1, "", "round($0)"},
      {"sqrt", 1, "", "exact_sqrt($0)"},
      {"exp", 1, "", "exact_exp($0)"},
      {"log", 1, "", "exact_log($0)"},
      {"pow", 2, "", "exact_pow($0, $1)"},
      {"sin", 1, "", "exact_sin($0)"},
      {"cos", 1, "", "exact_cos($0)"},
      {"atan2", 2, "", "exact_atan2($0, $1)"}};
  return all;
}

const PixelFunction* find_pixel_function(std::string_view name, std::size_t arguments) {
  const auto all = pixel_functions();
  const auto found = std::ranges::find_if(all, [&](const PixelFunction& one) {
    return one.name == name && static_cast<std::size_t>(one.arguments) == arguments;
  });
  return found != all.end() ? &*found : nullptr;
}

bool differs_between_devices(std::string_view function) {
  static const std::vector<std::string_view> names{
      "acos",    "acosh",  "acospi", "asin", "asinh",    "asinpi",    "atan",       "atan2",
      "atan2pi", "atanh",  "atanpi", "cbrt", "cos",      "cosh",      "cospi",      "erf",
      "erfc",    "exp",    "exp10",  "exp2", "expm1",    "hypot",     "length",     "lgamma",
      "log",     "log10",  "log1p",  "log2", "mad",      "mix",       "pow",        "pown",
      "powr",    "rootn",  "rsqrt",  "sin",  "sincos",   "sinh",      "sinpi",      "tan",
      "tanh",    "tanpi",  "tgamma", "dot",  "distance", "normalize", "smoothstep", "degrees",
      "radians", "fdivide"};
  // OpenCL's faster forms, and CUDA's, such as __expf.
  if (function.starts_with("native_") || function.starts_with("half_")) return true;
  if (function.starts_with("__")) function.remove_prefix(2);
  const auto is_listed = [](std::string_view name) { return std::ranges::count(names, name) > 0; };
  return is_listed(function) ||
         (function.ends_with('f') && is_listed(function.substr(0, function.size() - 1)));
}

}  // namespace bifovea::detail
