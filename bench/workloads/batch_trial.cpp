#include "batch_trial.hpp"

namespace bifovea::bench {
namespace {

using HostBatches = std::vector<std::vector<HostArray>>;

class BatchTrial final : public Trial {
 public:
  BatchTrial(std::shared_ptr<const HostBatches> inputs, BatchRun work)
      : inputs_(std::move(inputs)), work_(std::move(work)) {}

  void run_from_host(Queue& queue) override {
    upload(queue);
    work_(queue, on_device_, result_);
    download(queue, result_.images);
  }

  void upload(Queue& queue) override {
    on_device_.clear();
    for (const auto& images : *inputs_) on_device_.push_back(bifovea::upload(queue, images));
  }

  void run(Queue& queue) override {
    work_(queue, on_device_, result_);
    queue.finish();
  }

  std::string checksum(Queue& queue) override {
    std::string parts;
    for (const DeviceArray& image : result_.images)
      parts += values_checksum(queue.download(image).bytes());
    for (const std::vector<Face>& found : result_.faces) parts += faces_checksum(found);
    return detail::checksum(parts);
  }

 private:
  std::shared_ptr<const HostBatches> inputs_;
  BatchRun work_;
  std::vector<Batch> on_device_;
  BatchResult result_;
};

}  // namespace

Job batch_job(HostBatches inputs, const std::function<BatchRun(const Device&)>& build,
              const BatchReference& reference) {
  const auto shared = std::make_shared<const HostBatches>(std::move(inputs));
  Job job{
      [=](const Device& device) { return std::make_unique<BatchTrial>(shared, build(device)); }};
  if (!reference) return job;
  job.reference = [=] {
    const detail::Stopwatch watch;
    std::vector<HostArray> results;
    for (std::size_t position = 0; position < shared->front().size(); ++position) {
      std::vector<HostArray> own;
      for (const auto& images : *shared) own.push_back(images[position]);
      results.push_back(reference(own));
    }
    const double milliseconds = watch.milliseconds();
    std::string parts;
    for (const HostArray& image : results) parts += values_checksum(image.bytes());
    return ReferenceRun{milliseconds, detail::checksum(parts)};
  };
  return job;
}

Workload batch_workload(const char* name, Size size, int images, std::vector<std::string> files,
                        std::function<Job(const DataFolder&)> load) {
  Workload workload{name, size, std::move(files), std::move(load)};
  workload.work *= images;
  workload.images = images;
  return workload;
}

}  // namespace bifovea::bench
