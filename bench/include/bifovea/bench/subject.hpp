// What the tuner times: each hot kernel, within its algorithm, on a rendered scene.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <bifovea/queue.hpp>

namespace bifovea::tuner {

/// An algorithm that is built, with its inputs on the device.
struct Entrant {
  /// Runs it from the start, and sums up all that it gives.
  std::function<std::string()> checksum;
  /// Runs it once more, and waits.
  std::function<double()> milliseconds;
};

/// Builds it with the choices in force on the queue's device.
using Builder = std::function<Entrant(Queue&)>;

struct Subject {
  std::string name;  ///< Its knobs are those whose names start with this and a dot.
  Size size;         ///< Candidates are timed at this size,
  Size odd_size;     ///< and also checked at this one, which no shape divides.
  Size other_size;   ///< The winners must not be slower at this one.
  std::function<Builder(Size)> render;
};

/// Those whose names contain one of `parts`, or all if there are no parts. Throws a ParameterError
/// for a part that names none.
std::vector<Subject> select_subjects(const std::vector<std::string>& parts);

}  // namespace bifovea::tuner
