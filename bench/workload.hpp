#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <bifovea/runtime.hpp>

#include "runtime/checksum.hpp"

namespace bifovea::bench {

/// An algorithm built on a device, with its inputs there.
struct Job {
  std::function<void(Queue&)> enqueue;
  std::function<std::string(Queue&)> checksum;  ///< Of the last run's output.
};

using JobMaker = std::function<Job(Queue&)>;

/// The folder of real inputs; without one, inputs are rendered.
using DataFolder = std::optional<std::filesystem::path>;

struct Workload {
  std::string name;
  std::vector<std::filesystem::path> files;  ///< What it reads below the data folder.
  std::function<JobMaker(const DataFolder&)> load_inputs;
};

/// Those whose names contain one of `parts`, or all if there are no parts. Throws a ParameterError
/// for a part that names none.
std::vector<Workload> select_workloads(const std::vector<std::string>& parts);

template <class Pixel>
std::string image_checksum(const HostImage<Pixel>& image) {
  return detail::checksum({reinterpret_cast<const char*>(image.pixels().data()),
                           image.pixels().size() * sizeof(Pixel)});
}

}  // namespace bifovea::bench
