#pragma once

#include <bifovea/runtime.hpp>
#include <functional>

#include "cli/common/command.hpp"
#include "cli/common/timings.hpp"

namespace bifovea::cli {

/// A device that starts once there is a picture for it. Starting takes seconds and gigabytes of
/// address space, and refusing a bad file should take neither.
class LateDevice {
 public:
  LateDevice(const CommonOptions& common, Timings& timings) : common_(common), timings_(timings) {}

  /// Opens the device, and has `build` compile what is to run on it.
  void start(const std::function<void(Queue&)>& build);

  [[nodiscard]] Queue& queue() { return *queue_; }
  /// For --json, which names the device even if it was never needed.
  [[nodiscard]] std::string id();
  /// Such as ", on opencl:0 (its name)", or nothing if it was never needed.
  [[nodiscard]] std::string remark() const;

 private:
  const CommonOptions& common_;
  Timings& timings_;
  std::optional<Queue> queue_;
};

}  // namespace bifovea::cli
