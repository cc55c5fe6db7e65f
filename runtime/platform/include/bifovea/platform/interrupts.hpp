// Requests to stop this process.
#pragma once

#include <bifovea/platform/files.hpp>

namespace bifovea::system {

/// Makes Ctrl-C and a request to terminate set the flag that it returns; a later one ends the
/// process. A write to a closed pipe becomes an error.
StopFlag& stop_on_interrupt();
/// That last part alone.
void ignore_closed_pipes();

}  // namespace bifovea::system
