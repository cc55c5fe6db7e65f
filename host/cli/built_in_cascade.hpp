#pragma once

#include <bifovea/faces.hpp>

namespace bifovea::cli {

/// What `bifovea faces` uses without --cascade. Throws a FileError that says what to do if this
/// build has none.
Cascade built_in_cascade();

}  // namespace bifovea::cli
