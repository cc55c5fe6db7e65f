// What a run finds. docs/guide/bench.md defines each figure. Those that are optional are absent
// from older files, or from a run that takes only times.
#pragma once

#include <bifovea/device.hpp>
#include <bifovea/error.hpp>
#include <map>

#include <bifovea/bench/timing.hpp>

namespace bifovea::bench {

/// For one frame.
struct KernelTime {
  std::string name;
  double launches = 0;
  double milliseconds = 0;
  double bytes = 0;  ///< Of the memory passed to it.
};

struct ReferenceTime {
  double milliseconds = 0;
  /// If it was too slow to run here: the workload on which it was timed.
  std::optional<std::string> scaled_from = {};
  std::optional<std::string> checksum = {};
};

struct Measurement {
  std::string workload;
  std::string device;
  Times times;
  std::string checksum;

  std::optional<std::string> inputs = {};  ///< "data" or "rendered". Reading a file always sets it.
  std::optional<std::string> algorithm = {};
  std::optional<int> width = {};
  std::optional<int> height = {};

  std::optional<Times> with_transfers = {};
  std::optional<double> cold_start_ms = {};
  std::optional<double> warm_start_ms = {};
  std::optional<std::size_t> peak_device_bytes = {};
  std::optional<std::size_t> frame_bytes = {};
  std::optional<double> bandwidth_share = {};
  std::optional<ReferenceTime> reference = {};
  std::optional<double> speed_up = {};
  std::optional<double> energy_mj = {};
  std::optional<std::vector<KernelTime>> kernels = {};  ///< The slowest first.

  /// Whether it is one of an algorithm's sizes, and not a named workload.
  [[nodiscard]] bool is_sized() const { return workload.find('@') != std::string::npos; }
};

/// A device, and the circumstances of its run.
struct DeviceRecord {
  DeviceInfo info;
  std::optional<std::string> bifovea_version = {};
  std::optional<std::string> kernels = {};
  std::optional<std::string> system = {};
  std::optional<std::string> processor = {};
  std::optional<std::string> date = {};
  std::optional<std::map<std::string, int>> tuning = {};  ///< The stored choices in force.
  std::optional<double> bandwidth_gb_s = {};
  std::optional<std::string> energy = {};  ///< Where it is read, or why it is not.
  std::optional<std::string> file = {};    ///< In a merged report, where it came from.
};

/// What a Failure names when a device cannot be opened.
inline constexpr const char* every_workload = "every workload";

struct Failure {
  std::string workload;
  std::optional<std::string> device;  ///< Absent if it holds for every device.
  std::string reason;
};

/// A result beside its like in the first of several files.
struct Comparison {
  std::string workload;
  std::string device;
  std::string baseline;  ///< A device of the first file.
  double ratio = 1;      ///< Of the medians; above 1 is slower.
};

struct Results {
  std::string inputs;   ///< "data", "rendered", or after a merge "mixed".
  std::string kernels;  ///< The --kernels choice, likewise.
  std::vector<DeviceRecord> devices = {};
  std::vector<Measurement> measurements = {};
  std::vector<Failure> skipped = {};
  std::vector<Failure> failures = {};
  std::vector<std::string> mismatches = {};
  std::optional<std::vector<Comparison>> comparisons = {};
};

/// In the order of KernelChoice.
inline const std::vector<std::string> kernel_choice_names{"fastest", "portable", "native"};

const char* library_version();

/// As it is here and now.
DeviceRecord record_of(const DeviceInfo& device, KernelChoice kernels);
DeviceRecord record_of(const Device& device);

/// The results of one workload on the same inputs.
using Peers = std::vector<const Measurement*>;

/// In the order that the workloads first appear.
std::vector<Peers> group_peers(const Results& results);

/// Whether they, and any references that were run, all have one checksum.
bool checksums_agree(const Peers& peers);

/// Adds to `mismatches` each workload whose peers do not agree.
void find_mismatches(Results& results);

}  // namespace bifovea::bench
