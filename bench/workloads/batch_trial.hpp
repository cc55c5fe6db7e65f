// The job of anything that takes batches and keeps nothing.
#pragma once

#include <bifovea/batch.hpp>
#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

/// It is kept from run to run.
struct BatchResult {
  Batch images;
  std::vector<std::vector<Face>> faces;
};

using BatchRun = std::function<void(Queue&, const std::vector<Batch>& inputs, BatchResult&)>;

/// From one position's inputs to its image.
using BatchReference = std::function<HostArray(const std::vector<HostArray>&)>;

Job batch_job(std::vector<std::vector<HostArray>> inputs,
              const std::function<BatchRun(const Device&)>& build,
              const BatchReference& reference = {});

Workload batch_workload(const char* name, Size size, int images, std::vector<std::string> files,
                        std::function<Job(const DataFolder&)> load);

}  // namespace bifovea::bench
