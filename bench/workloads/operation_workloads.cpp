// A workload for each operation, from its own sample.
#include <bifovea/bench/catalogue.hpp>
#include <bifovea/internal/host_operation.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/reference/operations.hpp>

namespace bifovea::bench {
namespace {

using SharedCase = std::shared_ptr<const samples::Case>;

class OperationTrial final : public Trial {
 public:
  OperationTrial(const Device& device, const Operation& operation, SharedCase sample)
      : sample_(std::move(sample)),
        operation_(device, operation.name, sample_->shapes(), sample_->settings) {}

  void run_from_host(Queue& queue) override { operation_.run(queue, sample_->inputs); }

  void upload(Queue& queue) override {
    inputs_.clear();
    results_.clear();
    for (const HostArray& input : sample_->inputs) inputs_.push_back(queue.upload(input));
    for (const ArrayShape& shape : operation_.built().result_shapes())
      results_.emplace_back(queue.device(), shape);
  }

  void run(Queue& queue) override {
    operation_.built().run(queue, inputs_, results_);
    queue.finish();
  }

  std::string checksum(Queue& queue) override {
    return values_checksum(queue.download(results_.back()).bytes());
  }

 private:
  SharedCase sample_;
  detail::HostOperation operation_;
  std::vector<DeviceArray> inputs_, results_;
};

Job operation_job(const Operation& operation, Size size) {
  const auto sample = std::make_shared<const samples::Case>(samples::sample_of(operation, size));
  return {[&operation, sample](const Device& device) {
            return std::make_unique<OperationTrial>(device, operation, sample);
          },
          [&operation, sample] {
            const detail::Stopwatch watch;
            const auto results =
                reference::run_reference(operation, sample->inputs, sample->settings);
            ReferenceRun run{watch.milliseconds()};
            if (reference::reference_of(operation).tolerance == 0)
              run.checksum = values_checksum(results.back().bytes());
            return run;
          }};
}

/// Of its inputs and results together, for each pixel of the first input.
int bytes_per_pixel(const Operation& operation) {
  constexpr Size size{24, 24};
  const samples::Case sample = samples::sample_of(operation, size);
  const Operation::Job job = operation.job_for(sample.shapes(), sample.settings);
  std::size_t bytes = 0;
  for (const auto& shapes : {job.inputs, operation.results(job)}) {
    for (const ArrayShape& shape : shapes) bytes += shape.row_bytes() * shape.size.height;
  }
  return static_cast<int>(bytes / size.area());
}

}  // namespace

std::vector<Algorithm> operation_algorithms() {
  std::vector<Algorithm> algorithms;
  for (const Operation& operation : operations()) {
    algorithms.push_back(
        {samples::workload_of(operation), bytes_per_pixel(operation), two_sizes,
         rendered([&operation](Size size) { return operation_job(operation, size); })});
  }
  return algorithms;
}

}  // namespace bifovea::bench
