// A run of the tuner, as `tune` and `checkup` make it.
#pragma once

#include <functional>
#include <vector>

#include <bifovea/bench/tuner.hpp>

namespace bifovea::cli {

/// Stores after each subject, so that an interrupted run keeps what it has found. `must_stop` is
/// asked before each candidate; the subject that it cuts short has no finding. False if the device
/// is at fault.
bool tune_and_store(
    const Device& device, const std::vector<tuner::Subject>& subjects,
    std::vector<tuner::Finding>& findings,
    const std::function<bool()>& must_stop = [] { return false; });

}  // namespace bifovea::cli
