// A wait that fails leaves it open whether the work before it ran, or is running still.
#pragma once

#include <cstdint>

#include <bifovea/runtime.hpp>

namespace bifovea::detail {

/// How many have failed on the device so far.
std::uint64_t failed_waits(const Device& device);

/// Waits for the queue where an exception is on its way out already. A further one is dropped.
void drain(Queue& queue) noexcept;

/// Waits for the queue where nothing may be thrown. Its next use throws the failure, if any.
void finish_and_report_later(Queue& queue) noexcept;

}  // namespace bifovea::detail
