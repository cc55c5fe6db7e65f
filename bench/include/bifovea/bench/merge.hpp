#pragma once

#include <filesystem>

#include <bifovea/bench/results.hpp>

namespace bifovea::bench {

struct StoredRun {
  std::filesystem::path file;
  Results results;
};

struct Merged {
  Results results;
  /// What the first file has a result for, and a later one lists as failed on the like device.
  std::vector<Failure> newly_failing;
};

/// One report of all the runs. If two have a device id in common, every id gets its file's name in
/// front. Checksums are compared across the runs, and times with those of the first.
Merged merge(std::vector<StoredRun> runs);

}  // namespace bifovea::bench
