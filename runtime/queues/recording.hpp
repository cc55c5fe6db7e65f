#pragma once

#include <map>
#include <mutex>

#include "backend.hpp"

namespace bifovea::detail {

struct PixelStep;

/// Launches by their places in a recording.
using LaunchChanges = std::map<std::size_t, backend::Launch>;

struct RecordingState {
  struct HostStep {
    std::size_t launches_before;
    std::function<void(Queue&)> run;
  };

  struct HeldBack {
    std::size_t launches_before;
    std::shared_ptr<PixelStep> step;
  };

  explicit RecordingState(Device on) : device(std::move(on)) {}

  Device device;
  std::vector<backend::Launch> launches;
  std::vector<HostStep> host_steps;

  /// A pipeline's trace holds back its per-pixel steps, to join them once it knows what follows.
  bool is_trace = false;
  std::vector<HeldBack> held_back;

  // Set by take_stock().
  std::vector<Allocation*> allocations;  ///< Each once.
  std::vector<std::size_t> varying;      ///< The launches that have a PerRun argument.

  /// With stand-ins it is built at the first replay, which has the real addresses.
  std::unique_ptr<backend::Graph> graph;
  bool awaits_graph = false;

  /// One replay at a time may change the graph and start it.
  std::mutex mutex;
  /// Where the graph may differ from `launches`.
  std::vector<std::size_t> changed;
};

/// Call it once the launches are final.
void take_stock(RecordingState& recording);

/// Runs the host's steps, and between them works out the PerRun arguments.
void run_host_side(const RecordingState& recording, Queue& queue, LaunchChanges& changes);
const backend::Launch& launch_at(std::size_t index, const RecordingState& recording,
                                 const LaunchChanges& changes);

/// The launches that use what is replaced, with their new arguments. Throws a ParameterError unless
/// the recording would do to the replacements just what it does to the memory that they replace.
LaunchChanges replaced_launches(const std::vector<backend::Launch>& launches,
                                const std::vector<Replacement>& replacements);

}  // namespace bifovea::detail
