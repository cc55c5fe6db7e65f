// The results, arranged as the report's sections need them.
#pragma once

#include <bifovea/bench/figures.hpp>

#include "report/markup.hpp"

namespace bifovea::bench {

/// One of our results, and the fastest peer's on the same workload.
struct Rivalry {
  const ResultGroup* group;
  const Measurement* ours;
  PeerResult theirs;

  [[nodiscard]] double gain() const { return theirs.time->times.median_ms / ours->times.median_ms; }
  [[nodiscard]] bool is_lost() const { return gain() <= 1; }
};

/// A win over a processor says little of a GPU's code, so the two kinds are never mixed.
struct Rivalries {
  std::vector<Rivalry> on_the_same_gpu, on_the_cpu;
};

class Roster {
 public:
  explicit Roster(const Results& all);

  /// As a reader knows it, such as "NVIDIA H200 (CUDA)". The id is added only to tell two apart.
  [[nodiscard]] std::string name(const std::string& id) const;
  /// That name, after a mark in the device's colour.
  [[nodiscard]] Markup label(const std::string& id) const;
  [[nodiscard]] std::string colour_class(const std::string& id) const;

  /// What the workload does, and on which inputs if that varies.
  [[nodiscard]] Markup title(const ResultGroup& group) const;

  const Results& results;
  const std::vector<ResultGroup> groups;
  /// All but those that repeat another with the portable kernels.
  std::vector<const DeviceRecord*> contenders;
  /// Each device with its native kernels, and then without.
  std::vector<std::pair<const DeviceRecord*, const DeviceRecord*>> native_and_portable;

 private:
  std::map<std::string, std::string> names_;
};

/// Null if the device has none in the group.
const Measurement* result_on(const DeviceRecord& device, const ResultGroup& group);

/// Whether it is a named workload or one of the core set, and not just another size or a video.
bool is_featured(const ResultGroup& group);

/// Whether two records are of one GPU or processor in one machine.
bool same_hardware(const DeviceRecord& one, const DeviceRecord& other);

/// Video is left out, since one of its peers only decodes.
Rivalries rivalries_of(const DeviceRecord& device, const Roster& roster);

}  // namespace bifovea::bench
