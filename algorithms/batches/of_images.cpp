// The batches whose results are images.
#include <bifovea/batch_algorithms.hpp>

#include "batches/crew.hpp"
#include "batches/frames.hpp"

namespace bifovea {

using batches::Crew;
using batches::Images;
using batches::Shapes;

Batch batch_like(const Device& device, const Batch& sizes, PixelType pixel) {
  std::vector<ArrayShape> shapes = sizes.shapes();
  for (ArrayShape& shape : shapes) shape.pixel = pixel;
  return {device, shapes};
}

struct BatchOperation::State {
  State(const Device& device, std::string_view name, const Settings& given)
      : operation(find_operation(name)),
        settings(settle(operation.name, operation.parameters, given)),
        crew(device, [this, device](Shapes shapes) {
          return BuiltOperation(device, operation.name, shapes, settings);
        }) {}

  /// For an operation that waits, and so cannot be recorded: work(built, images, position).
  template <class Work>
  void in_turn(Queue& queue, const std::vector<Batch>& inputs, const Work& work) {
    const auto turn = turns.take(queue);
    const auto positions = batches::shapes_by_position(inputs);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      batches::at_position(i, [&] {
        if (!lone || lone->input_shapes() != positions[i])
          lone.emplace(crew.device(), operation.name, positions[i], settings);
        work(*lone, images_at(inputs, i), i);
      });
    }
  }

  static std::vector<DeviceArray> images_at(const std::vector<Batch>& all, std::size_t position) {
    std::vector<DeviceArray> images;
    images.reserve(all.size());
    for (const Batch& batch : all) images.push_back(batch[position]);
    return images;
  }

  void require_inputs(const std::vector<Batch>& inputs) const {
    const auto most = std::ssize(operation.inputs);
    detail::require_range("the number of batches", std::ssize(inputs),
                          most - (operation.inputs.back().is_optional ? 1 : 0), most);
    detail::require_same_length(inputs);
  }

  const Operation& operation;
  Settings settings;
  Crew<BuiltOperation> crew;
  std::optional<BuiltOperation> lone;
  detail::QueueTurns turns;
};

BatchOperation::BatchOperation(const Device& device, std::string_view name,
                               const Settings& settings)
    : state_(detail::hide<State>(device, name, settings)) {}

std::vector<ArrayShape> BatchOperation::result_shapes(std::vector<ArrayShape> inputs) const {
  const Operation& operation = state_->operation;
  return operation.results(operation.job_for(std::move(inputs), state_->settings));
}

std::vector<Batch> BatchOperation::run(Queue& queue, const std::vector<Batch>& inputs) {
  state_->require_inputs(inputs);
  const auto count = std::ssize(inputs);
  const auto positions = batches::shapes_by_position(inputs);
  std::vector<std::vector<ArrayShape>> by_result(1);
  std::vector<ArrayShape> shapes;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (i == 0 || positions[i] != positions[i - 1])
      shapes = batches::at_position(i, [&] { return result_shapes(positions[i]); });
    if (i == 0) by_result.resize(shapes.size());
    if (shapes.size() != by_result.size())
      throw ParameterError("the images of the batch would give different numbers of results");
    for (std::size_t result = 0; result < shapes.size(); ++result)
      by_result[result].push_back(shapes[result]);
  }
  std::vector<Batch> results;
  results.reserve(by_result.size());
  for (const std::vector<ArrayShape>& each : by_result) results.emplace_back(queue.device(), each);
  if (state_->operation.waits) {
    state_->in_turn(queue, inputs, [&](const BuiltOperation& built, const auto& images, auto at) {
      built.run(queue, images, State::images_at(results, at));
    });
    return results;
  }
  state_->crew.run(queue, inputs, results, [&](Queue& on, BuiltOperation& built, Images images) {
    built.run(on, {images.begin(), images.begin() + count}, {images.begin() + count, images.end()});
  });
  return results;
}

std::vector<ResultTable> BatchOperation::tabulate(Queue& queue, const std::vector<Batch>& inputs) {
  state_->require_inputs(inputs);
  std::vector<ResultTable> tables;
  state_->in_turn(queue, inputs, [&](const BuiltOperation& built, const auto& images, auto) {
    tables.push_back(std::move(built.tabulate(queue, images)[0]));
  });
  return tables;
}

struct BatchStereoPipeline::State : Crew<StereoPipeline> {
  using Crew::Crew;
};

BatchStereoPipeline::BatchStereoPipeline(const Device& device,
                                         const StereoPipelineParameters& parameters, int bits)
    : state_(detail::hide<State>(device, [=](Shapes pair) {
        return StereoPipeline(device, batches::format_of(pair[0], bits),
                              batches::format_of(pair[1], bits), parameters);
      })) {}

void BatchStereoPipeline::run(Queue& queue, const Batch& left, const Batch& right,
                              const Batch& disparities) {
  state_->run(queue, {left, right}, {disparities},
              [](Queue& on, StereoPipeline& one, Images images) {
                one.run(on, batches::frame_of(images[0]), batches::frame_of(images[1]),
                        images[2].image<std::int16_t>());
              });
}

struct BatchSaliency::State : Crew<Saliency> {
  using Crew::Crew;
};

BatchSaliency::BatchSaliency(const Device& device, const SaliencyParameters& parameters)
    : state_(detail::hide<State>(
          device, [=](Shapes photo) { return Saliency(device, photo[0].size, parameters); })) {
  parameters.validate();
  if (parameters.weights.flicker > 0 || parameters.weights.faces > 0) {
    throw ParameterError(
        "a batch has no flicker or faces, so their weights must be 0; use a Saliency for each "
        "video");
  }
}

void BatchSaliency::run(Queue& queue, const Batch& photos, const Batch& maps) {
  state_->run(queue, {photos}, {maps}, [](Queue& on, Saliency& one, Images images) {
    const auto map = images[1].image<std::uint8_t>();
    images[0].pixel().channels == 1 ? one.run(on, images[0].image<std::uint8_t>(), map)
                                    : one.run(on, images[0].image<Rgb>(), map);
  });
}

}  // namespace bifovea
