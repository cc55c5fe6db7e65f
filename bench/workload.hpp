#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <bifovea/labeling.hpp>

#include "bench/timing.hpp"
#include "runtime/checksum.hpp"

namespace bifovea::bench {

struct Outcome {
  Times times;
  std::string checksum;
};

/// Builds an algorithm on the queue's device, and times at least this many calls of it.
using Job = std::function<Outcome(Queue&, int runs)>;

/// Times one call at a time, each until the queue has finished it.
Times time_on(Queue& queue, int runs, const std::function<void()>& enqueue);

/// The folder of real inputs; without one, inputs are rendered.
using DataFolder = std::optional<std::filesystem::path>;

struct Workload {
  std::string name;
  /// What it reads below the data folder. "a|b" is either of two.
  std::vector<std::string> files;
  std::function<Job(const DataFolder&)> load_inputs;
  bool needs_data = false;  ///< Its inputs cannot be rendered.
};

/// Those whose names contain one of `parts`, or all if there are no parts. Throws a ParameterError
/// for a part that names none.
std::vector<Workload> select_workloads(const std::vector<std::string>& parts);

template <class Pixel>
std::string image_checksum(const HostImage<Pixel>& image) {
  return detail::checksum({reinterpret_cast<const char*>(image.pixels().data()),
                           image.pixels().size() * sizeof(Pixel)});
}

/// Of each component's box, area and centre.
std::string components_checksum(const std::vector<Component>& components);

}  // namespace bifovea::bench
