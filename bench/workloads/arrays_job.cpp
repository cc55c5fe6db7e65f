#include "arrays_job.hpp"

namespace bifovea::bench {
namespace {

class ArraysTrial final : public Trial {
 public:
  ArraysTrial(std::shared_ptr<const HostArrays> inputs, DeviceArray result, ArraySolve solve)
      : on_host_(std::move(inputs)), result_(std::move(result)), solve_(std::move(solve)) {}

  void run_from_host(Queue& queue) override {
    upload(queue);
    solve_(queue, inputs_, result_);
    std::ignore = queue.download(result_);
  }

  void upload(Queue& queue) override {
    for (std::size_t i = 0; i < on_host_->size(); ++i) {
      if (i == inputs_.size()) inputs_.emplace_back(queue.device(), (*on_host_)[i].shape());
      queue.upload((*on_host_)[i], inputs_[i]);
    }
  }

  void run(Queue& queue) override {
    solve_(queue, inputs_, result_);
    queue.finish();
  }

  std::string checksum(Queue& queue) override {
    return values_checksum(queue.download(result_).bytes());
  }

 private:
  std::shared_ptr<const HostArrays> on_host_;
  std::vector<DeviceArray> inputs_;
  DeviceArray result_;
  ArraySolve solve_;
};

}  // namespace

Job arrays_job(HostArrays inputs, const ArrayShape& result,
               const std::function<ArraySolve(const Device&)>& build,
               const std::function<HostArray(const HostArrays&)>& reference) {
  const auto shared = std::make_shared<const HostArrays>(std::move(inputs));
  Job job{[=](const Device& device) {
    return std::make_unique<ArraysTrial>(shared, DeviceArray(device, result), build(device));
  }};
  for (const HostArray& input : *shared) job.shared.arrays.push_back(shared_array(shared, input));
  if (!reference) return job;
  job.reference = [=] {
    const detail::Stopwatch watch;
    const HostArray made = reference(*shared);
    return ReferenceRun{watch.milliseconds(), values_checksum(made.bytes())};
  };
  return job;
}

}  // namespace bifovea::bench
