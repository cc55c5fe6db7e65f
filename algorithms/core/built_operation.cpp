// Running an operation. One whose kernels take a single channel is run once for each, and one whose
// kernels take a single image is run on all side by side.
#include <tuple>
#include <utility>

#include <bifovea/internal/queue_turns.hpp>

#include "batches/crew.hpp"
#include "core/operation_kit.hpp"

namespace bifovea {
namespace {

using batches::Crew;
using batches::Images;
using batches::Shapes;
using Job = Operation::Job;
using Launcher = Operation::Launcher;

std::vector<DeviceArray> new_arrays(const Device& device, const std::vector<ArrayShape>& shapes) {
  std::vector<DeviceArray> arrays;
  arrays.reserve(shapes.size());
  for (const ArrayShape& shape : shapes) arrays.emplace_back(device, shape);
  return arrays;
}

/// Copies one channel of an array to one channel of another.
class ChannelCopy {
 public:
  ChannelCopy(const Device& device, ElementType element)
      : kernel_(kernel_for(device, "imaging/copy_channel.cl", "copy_channel", {},
                           {{"ELEMENT", element}})) {}

  void run(Queue& queue, const DeviceArray& from, int from_channel, const DeviceArray& to,
           int to_channel) const {
    const ArrayShape shape = from.shape();
    queue.launch(kernel_, pixel_grid(kernel_, shape), from, shape.pixel.channels, from_channel, to,
                 to.pixel().channels, to_channel, shape.size.width);
  }

 private:
  Kernel kernel_;
};

Launcher by_channel(const Device& device, const Operation& operation, Job job) {
  const int channels = std::exchange(job.inputs[0].pixel.channels, 1);
  const DeviceArray plane(device, job.input());
  const std::vector<DeviceArray> plane_results = new_arrays(device, operation.results(job));
  const ChannelCopy split(device, plane.pixel().element);
  const ChannelCopy merge(device, plane_results[0].pixel().element);
  return [=, launch = operation.build(device, job)](Queue& queue, Operation::Arrays inputs,
                                                    Operation::Arrays results) {
    for (int channel = 0; channel < channels; ++channel) {
      split.run(queue, inputs[0], channel, plane, 0);
      launch(queue, {&plane, 1}, plane_results);
      for (std::size_t i = 0; i < results.size(); ++i)
        merge.run(queue, plane_results[i], 0, results[i], channel);
    }
  };
}

Launcher launcher_for(const Device& device, const Operation& operation, const Job& job);

Launcher side_by_side(const Device& device, const Operation& operation, Job job) {
  const int depth = job.input().depth;
  for (ArrayShape& shape : job.inputs) shape.depth = 1;
  const auto crew = std::make_shared<Crew<Launcher>>(
      device, [=, &operation](Shapes) { return launcher_for(device, operation, job); });
  crew->hire(std::vector(depth, job.inputs));
  return [crew](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    crew->run(queue, {inputs.begin(), inputs.end()}, {results.begin(), results.end()},
              [count = inputs.size()](Queue& on, const Launcher& launch, Images images) {
                launch(on, images.first(count), images.subspan(count));
              });
  };
}

Job for_one_image(Job job) {
  for (ArrayShape& shape : job.inputs) shape.depth = 1;
  return job;
}

std::vector<DeviceArray> slices_at(Operation::Arrays arrays, int z) {
  std::vector<DeviceArray> slices;
  for (const DeviceArray& array : arrays) slices.push_back(array.slices(z));
  return slices;
}

Launcher in_turn(const Device& device, const Operation& operation, const Job& job) {
  return [depth = job.input().depth, launch = launcher_for(device, operation, for_one_image(job))](
             Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    for (int z = 0; z < depth; ++z) launch(queue, slices_at(inputs, z), slices_at(results, z));
  };
}

Launcher launcher_for(const Device& device, const Operation& operation, const Job& job) {
  if (job.input().depth > 1 && operation.waits) return in_turn(device, operation, job);
  if (job.input().depth > 1 && operation.reach != Operation::Reach::a_batch)
    return side_by_side(device, operation, job);
  const bool splits =
      job.input().pixel.channels > 1 && operation.reach == Operation::Reach::one_channel;
  return splits ? by_channel(device, operation, job) : operation.build(device, job);
}

std::vector<ArrayShape> shapes_of(const std::vector<DeviceArray>& arrays) {
  std::vector<ArrayShape> shapes;
  for (const DeviceArray& array : arrays) shapes.push_back(array.shape());
  return shapes;
}

void require_shapes(const char* what, const std::vector<DeviceArray>& arrays,
                    const std::vector<ArrayShape>& shapes) {
  if (arrays.size() != shapes.size()) {
    throw ParameterError(detail::concat(what, " is missing or is one too many: ", shapes.size(),
                                        " are needed, not ", arrays.size()));
  }
  for (std::size_t i = 0; i < arrays.size(); ++i)
    detail::require_shape(what, arrays[i].shape(), shapes[i]);
}

}  // namespace

struct BuiltOperation::State {
  std::string name;
  std::vector<ArrayShape> inputs, results;
  bool waits;
  Launcher launch = {};
  Operation::Tabulator tabulate = {};
  detail::QueueTurns turns = {};
};

BuiltOperation::BuiltOperation(const Device& device, std::string_view name,
                               std::vector<ArrayShape> inputs, Settings settings) {
  const Operation& operation = find_operation(name);
  const Job job = operation.job_for(std::move(inputs), std::move(settings));
  std::vector<ArrayShape> results = operation.results(job);
  for (const ArrayShape& shape : results) shape.validate();
  state_ = std::make_unique<State>(
      State{operation.name, job.inputs, std::move(results), operation.waits});
  if (operation.build_table) {
    state_->tabulate = operation.build_table(device, for_one_image(job));
  } else {
    state_->launch = launcher_for(device, operation, job);
  }
}

BuiltOperation::BuiltOperation(BuiltOperation&& other) noexcept = default;
BuiltOperation& BuiltOperation::operator=(BuiltOperation&& other) noexcept = default;
BuiltOperation::~BuiltOperation() = default;

const std::vector<ArrayShape>& BuiltOperation::input_shapes() const {
  return state_->inputs;
}

const std::vector<ArrayShape>& BuiltOperation::result_shapes() const {
  return state_->results;
}

void BuiltOperation::run(Queue& queue, const std::vector<DeviceArray>& inputs,
                         const std::vector<DeviceArray>& results) const {
  if (!state_->launch) throw ParameterError(state_->name + " gives a table: call tabulate()");
  if (state_->waits) std::ignore = queue.live(("wait for " + state_->name).c_str());
  require_shapes("an input", inputs, state_->inputs);
  require_shapes("a result", results, state_->results);
  for (const DeviceArray& result : results) {
    const auto is_in_the_way = [&](const DeviceArray& other) {
      return &other != &result && detail::overlap(other.region(), result.region());
    };
    if (&inputs == &results || std::ranges::any_of(inputs, is_in_the_way) ||
        std::ranges::any_of(results, is_in_the_way)) {
      throw ParameterError("a result of " + state_->name + " overlaps another of its arrays");
    }
  }
  const auto turn = state_->turns.take(queue);
  state_->launch(queue, inputs, results);
}

std::vector<DeviceArray> BuiltOperation::run(Queue& queue,
                                             const std::vector<DeviceArray>& inputs) const {
  std::vector<DeviceArray> results = new_arrays(queue.device(), state_->results);
  run(queue, inputs, results);
  return results;
}

std::vector<ResultTable> BuiltOperation::tabulate(Queue& queue,
                                                  const std::vector<DeviceArray>& inputs) const {
  if (!state_->tabulate) throw ParameterError(state_->name + " gives arrays: call run()");
  std::ignore = queue.live(("bring the result of " + state_->name + " to the host").c_str());
  require_shapes("an input", inputs, state_->inputs);
  const auto turn = state_->turns.take(queue);
  std::vector<ResultTable> tables;
  tables.reserve(state_->inputs[0].depth);
  for (int z = 0; z < state_->inputs[0].depth; ++z)
    tables.push_back(state_->tabulate(queue, slices_at(inputs, z)));
  return tables;
}

std::vector<DeviceArray> run_operation(Queue& queue, std::string_view name,
                                       const std::vector<DeviceArray>& inputs, Settings settings) {
  return BuiltOperation(queue.device(), name, shapes_of(inputs), std::move(settings))
      .run(queue, inputs);
}

ResultTable tabulate_operation(Queue& queue, std::string_view name,
                               const std::vector<DeviceArray>& inputs, Settings settings) {
  const BuiltOperation built(queue.device(), name, shapes_of(inputs), std::move(settings));
  if (built.input_shapes()[0].depth > 1) {
    throw ParameterError(detail::concat(
        name, "() takes one image; BuiltOperation::tabulate gives a table for each of a batch"));
  }
  return std::move(built.tabulate(queue, inputs)[0]);
}

}  // namespace bifovea
