// What a run finds. docs/reference/measurements.md defines each figure. Those that are optional are
// absent from older files, or from a run that takes only times.
#pragma once

#include <bifovea/device.hpp>
#include <bifovea/error.hpp>
#include <map>
#include <span>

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

inline constexpr const char* video_algorithm = "video";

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

  std::optional<std::string> title = {};
  std::optional<int> images = {};        ///< If one call takes a batch.
  std::optional<std::string> note = {};  ///< Of a video: the file, and what decoded it.

  /// Whether it is one of an algorithm's sizes, and not a named workload.
  [[nodiscard]] bool is_sized() const { return workload.find('@') != std::string::npos; }
  /// Whether it is a whole command's time for each frame of a file.
  [[nodiscard]] bool is_video() const { return algorithm == video_algorithm; }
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
  std::optional<double> launch_ms = {};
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

/// Another library's time on a workload's inputs.
struct PeerTime {
  std::string workload;
  Times times;
  std::string inputs;
  std::optional<std::string> note = {};      ///< How its work differs from ours.
  std::optional<std::string> checksum = {};  ///< Where it should give our bits.
};

/// Another library, as one run found it.
struct Peer {
  std::string id;    ///< Such as "opencv-cpu".
  std::string name;  ///< Such as "OpenCV on the CPU".
  /// Those that it is set against: the GPU that it ran on, or for the CPU all of that run's.
  std::vector<std::string> devices = {};
  std::vector<PeerTime> times = {};
  std::vector<Failure> failures = {};
  std::optional<std::string> version = {};
  std::optional<std::string> hardware = {};
  std::optional<std::string> missing = {};  ///< Why it was not timed.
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
  std::optional<std::vector<Peer>> peers = {};  ///< If they were asked for.
};

/// In the order of KernelChoice.
inline const std::vector<std::string> kernel_choice_names{"fastest", "portable", "native"};

const char* library_version();

/// As it is here and now.
DeviceRecord record_of(const DeviceInfo& device, KernelChoice kernels);
DeviceRecord record_of(const Device& device);

/// None if they were not asked for.
std::span<const Peer> all_peers(const Results& results);

/// The results of one workload on the same inputs.
using ResultGroup = std::vector<const Measurement*>;

/// In the order that the workloads first appear.
std::vector<ResultGroup> group_by_workload(const Results& results);

/// Whether they, and any references that were run, all have one checksum.
bool checksums_agree(const ResultGroup& group);

/// Adds to `mismatches` each workload whose results do not agree.
void find_mismatches(Results& results);

}  // namespace bifovea::bench
