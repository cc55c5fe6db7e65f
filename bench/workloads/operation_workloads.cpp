// A workload for each operation, from its own sample, and one for each of its op-* rows.
#include <tuple>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/motion_clip.hpp>
#include <bifovea/internal/host_operation.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/reference/operations.hpp>

#include "batch_trial.hpp"
#include "operator_rows.hpp"

namespace bifovea::bench {
namespace {

using SharedCase = std::shared_ptr<const samples::Case>;

class OperationTrial final : public Trial {
 public:
  OperationTrial(const Device& device, const Operation& operation, SharedCase sample)
      : sample_(std::move(sample)),
        operation_(device, operation.name, sample_->shapes(), sample_->settings) {}

  void run_from_host(Queue& queue) override {
    if (sample_->inputs[0].shape().depth == 1) {
      operation_.run(queue, sample_->inputs);
      return;
    }
    upload(queue);
    operation_.built().run(queue, inputs_, results_);
    for (const DeviceArray& result : results_) std::ignore = queue.download(result);
  }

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

/// Of its numbers as floats, since the last digits of a double depend on the host's library.
std::string table_checksum(const ResultTable& table) {
  std::vector<float> numbers;
  for (const auto& column : table.columns) {
    for (const double value : column.second) numbers.push_back(static_cast<float>(value) + 0.0F);
  }
  return values_checksum(numbers);
}

class TableTrial final : public Trial {
 public:
  TableTrial(const Device& device, const Operation& operation, SharedCase sample)
      : sample_(std::move(sample)),
        built_(device, operation.name, sample_->shapes(), sample_->settings) {}

  void run_from_host(Queue& queue) override {
    upload(queue);
    run(queue);
  }

  void upload(Queue& queue) override {
    inputs_.clear();
    for (const HostArray& input : sample_->inputs) inputs_.push_back(queue.upload(input));
  }

  void run(Queue& queue) override { tables_ = built_.tabulate(queue, inputs_); }
  std::string checksum(Queue& /*queue*/) override { return table_checksum(tables_.at(0)); }

 private:
  SharedCase sample_;
  BuiltOperation built_;
  std::vector<DeviceArray> inputs_;
  std::vector<ResultTable> tables_;
};

Job table_job(const Operation& operation, const SharedCase& sample) {
  return {[&operation, sample](const Device& device) {
            return std::make_unique<TableTrial>(device, operation, sample);
          },
          [&operation, sample] {
            const detail::Stopwatch watch;
            const auto tables =
                reference::tabulate_reference(operation, sample->inputs, sample->settings);
            return ReferenceRun{watch.milliseconds(), table_checksum(tables[0])};
          }};
}

Job operation_job(const Operation& operation, Size size) {
  const auto sample = std::make_shared<const samples::Case>(samples::sample_of(operation, size));
  if (operation.build_table) return table_job(operation, sample);
  Job job{[&operation, sample](const Device& device) {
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
  for (const HostArray& input : sample->inputs)
    job.shared.arrays.push_back(shared_array(sample, input));
  return job;
}

/// Of its inputs and results together.
std::size_t bytes_moved(const Operation& operation, std::vector<ArrayShape> inputs,
                        const Settings& settings) {
  const Operation::Job job = operation.job_for(std::move(inputs), settings);
  std::size_t bytes = 0;
  for (const auto& shapes : {job.inputs, operation.results(job)}) {
    for (const ArrayShape& shape : shapes)
      bytes += shape.row_bytes() * shape.size.height * shape.depth;
  }
  return bytes;
}

/// For each pixel of the first input.
int bytes_per_pixel(const Operation& operation) {
  constexpr Size size{24, 24};
  const samples::Case sample = samples::sample_of(operation, size);
  return static_cast<int>(bytes_moved(operation, sample.shapes(), sample.settings) / size.area());
}

/// It has no reference, which would take minutes on so many pixels.
Workload row_workload(const Operation& operation, const OperatorRow& row) {
  const ArrayShape shape = input_shape_of(row);
  const auto load = [&operation, row](const DataFolder& data) {
    const auto frames =
        std::make_shared<const samples::Case>(samples::Case{{input_of(row, data)}, row.settings});
    Job job{[&operation, frames](const Device& device) {
      return std::make_unique<OperationTrial>(device, operation, frames);
    }};
    job.shared.arrays.emplace_back(shared_array(frames, frames->inputs[0])).name =
        detail::concat("rows-", static_cast<int>(row.input), '-', row.images);
    return job;
  };
  Workload workload = batch_workload(row.name.c_str(), shape.size, row.images, {clip_files}, load);
  workload.frame_bytes = bytes_moved(operation, {shape}, row.settings);
  return workload;
}

}  // namespace

std::vector<Algorithm> operation_algorithms() {
  std::vector<Algorithm> algorithms;
  const std::vector<OperatorRow> rows = operator_rows();
  for (const Operation& operation : operations()) {
    algorithms.push_back(
        {samples::workload_of(operation), bytes_per_pixel(operation), two_sizes,
         rendered([&operation](Size size) { return operation_job(operation, size); })});
    for (const OperatorRow& row : rows) {
      if (row.operation == operation.name)
        algorithms.back().named.push_back(row_workload(operation, row));
    }
  }
  return algorithms;
}

}  // namespace bifovea::bench
