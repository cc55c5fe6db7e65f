// Your own pipeline on every device: how long it takes, and whether the bits agree.
// docs/guide/pipelines.md shows how. Link bifovea::compare.
//
//     Verdict verdict = compare("edges", steps, {HostArray(photo)}, {.html = "edges.html"});
#pragma once

#include <filesystem>

#include <bifovea/pipeline.hpp>

namespace bifovea {

struct CompareOptions {
  std::vector<std::string> devices = {};  ///< As Device::open takes them. By default, all.
  int runs = 30;                          ///< The least that are timed.
  std::filesystem::path json = {};  ///< Where to write what `bifovea bench` would, if anywhere.
  std::filesystem::path html = {};
};

/// One device's result. Times are medians, in milliseconds.
struct Standing {
  DeviceInfo device;
  double on_device_ms = 0;
  double with_transfers_ms = 0;
  std::string checksum = {};
  std::string error = {};  ///< If it is not empty, the device failed and there are no figures.
};

struct Verdict {
  std::vector<Standing> standings;
  bool agrees = false;  ///< Every device ran, and all gave the same bits.
};

/// `steps` is called for each device, and must use the device of the queue that it gets.
Verdict compare(const std::string& name, const Pipeline::Steps& steps,
                const std::vector<HostArray>& inputs, const CompareOptions& options = {});

}  // namespace bifovea
