#pragma once

#include <optional>

#include "signatures/tokens.hpp"

namespace bifovea::signatures {

/// The value of an #if whose macros have been replaced. Nothing if the tokens hold anything but
/// whole numbers, comparisons, logic, sums and products.
std::optional<bool> evaluate(const Tokens& tokens);

}  // namespace bifovea::signatures
