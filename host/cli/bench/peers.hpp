// Times other libraries on the benchmark's inputs. They are Python packages, so each runs in a
// process of its own, where a fault in it harms nothing else. bench/peers/carried/time_peer.py is
// the other side.
#pragma once

#include <bifovea/bench/runner.hpp>

#include "cli/bench/video_job.hpp"

namespace bifovea::cli {

struct PeerPlan {
  std::string python;
  const bench::Plan& ours;
  bool every_size;  ///< Or else only the named workloads and the core set.
  const std::optional<VideoJob>& video;
};

/// Fills in `results.peers`, for the workloads that have a result. A peer that is missing or fails
/// is listed so, and is no error.
void time_peers(const PeerPlan& plan, bench::Results& results, const bench::Watcher& watcher);

}  // namespace bifovea::cli
