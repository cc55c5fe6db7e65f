// The words of `bifovea apply` that name operations: median:side=5.
#pragma once

#include <bifovea/operation.hpp>

namespace bifovea::cli {

struct Step {
  const Operation* operation;
  Settings settings;
};

/// Throws a ParameterError that says what is wrong with the word.
Step parse_step(const std::string& word);

/// Prints every step with its parameters.
void list_steps(bool as_json);

}  // namespace bifovea::cli
