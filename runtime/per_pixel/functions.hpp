#pragma once

#include <span>
#include <string_view>

namespace bifovea::detail {

/// An operator or a function of an expression, and its code, in which $0 is the first argument.
struct PixelFunction {
  enum class Gives { like_its_arguments, an_integer };

  std::string_view name;
  int arguments;
  std::string_view on_integers;  ///< If empty, they become floats.
  std::string_view on_floats;    ///< If empty, they are refused.
  Gives gives = Gives::like_its_arguments;
};

std::span<const PixelFunction> pixel_functions();
/// Null if there is none.
const PixelFunction* find_pixel_function(std::string_view name, std::size_t arguments);

/// Whether drivers have a function of this name, each with its own rounding.
bool differs_between_devices(std::string_view function);

}  // namespace bifovea::detail
