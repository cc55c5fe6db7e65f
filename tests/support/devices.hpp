#pragma once

#include <functional>

#include <bifovea/runtime.hpp>

namespace bifovea::test {

/// Every device found, or only the one that BIFOVEA_DEVICE names. Having none is a failure.
const std::vector<DeviceInfo>& tested_devices();

/// Runs `test` on each tested device. An NVIDIA card is tested with its own kernels, and with the
/// portable ones. With BIFOVEA_TEST_GUARDS set, a write past the end of any of its memory fails the
/// test.
void on_every_device(const std::function<void(Queue&)>& test);

/// Runs `checks`. On a simulator they run again, with the kernels that only a CPU gets.
void with_cpu_kernels_too(const std::function<void()>& checks);

}  // namespace bifovea::test
