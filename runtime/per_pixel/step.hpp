#pragma once

#include <bifovea/per_pixel.hpp>

#include "per_pixel/expression.hpp"

namespace bifovea::detail {

/// An expression with its operands.
struct PixelStep {
  /// Throws a ParameterError unless the operands are those that it names, and suit each other.
  PixelStep(std::shared_ptr<const Expression> parsed, ElementType element,
            const PerPixel::Operands& given);

  /// Throws a ParameterError unless it can be written while the operands are read.
  void set_result(const DeviceArray& array);

  /// Whether each element of the result needs just the same element of that operand, an array.
  [[nodiscard]] bool is_in_step_with(std::size_t operand) const;

  std::shared_ptr<const Expression> expression;
  std::vector<PerPixel::Operand> operands;  ///< In the order of its names.
  ArrayShape shape;
  std::optional<DeviceArray> result;
  bool is_stored = true;  ///< Else only the steps that it is joined with need it.
};

/// The same pixels, seen as the same type.
bool is_same_array(const DeviceArray& a, const DeviceArray& b);

}  // namespace bifovea::detail
