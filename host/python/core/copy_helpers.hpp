#pragma once

#include <bifovea/queue.hpp>

namespace bifovea::python {

/// As detail::copy_rows(), with a few other threads to help if there is much. One core copies at a
/// fraction of the speed of the bus, so that it, and not the card, would bound a call.
void copy_rows_with_help(const detail::HostRegion& from, const detail::HostRegion& to);

}  // namespace bifovea::python
