// What the kernel is given. kernel_text.cpp writes its text.
#include "per_pixel/joined_steps.hpp"

#include "internals.hpp"

namespace bifovea::detail {
namespace {

constexpr int pixel_group_size = 256;
constexpr int widest_load = 16;
/// So that the tree at the end of a reduction is a small part of its work.
constexpr int turns_of_a_reduction = 8;

int runs_in_row(const ArrayShape& shape, int run) {
  return divide_up(shape.size.width * shape.pixel.channels, run);
}

}  // namespace

JoinedSteps::JoinedSteps(std::span<const PixelStep* const> steps,
                         std::optional<Reduction> reduction)
    : steps_(steps), reduction_(reduction), origins_(steps.size()) {
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (std::size_t operand = 0; operand < steps[step]->operands.size(); ++operand)
      origins_[step].push_back(origin_of(step, operand));
  }
  for (const PixelStep* step : steps) {
    if (step->result && step->is_stored) parameters_.push_back({*step->result, true, true});
  }
  // Elements that are read one by one want neighbouring items to be close, as with floats. And a
  // sum of floats has one order, whatever they are made from.
  int widest = totals_floats() ? sizeof(float) : 1;
  for (const Parameter& parameter : parameters_) {
    if (const auto* array = std::get_if<DeviceArray>(&parameter.operand))
      widest = std::max(widest, parameter.is_in_runs ? bytes_in(array->pixel().element) : 4);
  }
  run_ = widest_load / widest;
}

JoinedSteps::Origin JoinedSteps::origin_of(std::size_t step, std::size_t operand) {
  const PixelStep& reader = *steps_[step];
  if (const auto* array = std::get_if<DeviceArray>(&reader.operands[operand])) {
    for (std::size_t earlier = 0; earlier < step; ++earlier) {
      if (is_same_array(*steps_[earlier]->result, *array)) return {earlier, true};
    }
    const bool is_in_runs = array->pixel().channels == reader.shape.pixel.channels &&
                            reader.expression->reads_plainly(operand);
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
      const auto* known = std::get_if<DeviceArray>(&parameters_[index].operand);
      if (known != nullptr && is_same_array(*known, *array) &&
          parameters_[index].is_in_runs == is_in_runs && step > 0)
        return {index, false};
    }
    parameters_.push_back({*array, false, is_in_runs});
  } else {
    parameters_.push_back({reader.operands[operand]});
  }
  return {parameters_.size() - 1, false};
}

bool JoinedSteps::totals_floats() const {
  return reduction_ && reduction_ != Reduction::count &&
         kind_of(steps_[0]->shape.pixel.element) == 'f';
}

Kernel JoinedSteps::compile(const Device& device) const {
  const Defines defines{{"RUN", run_},
                        {"CHANNELS", steps_[0]->shape.pixel.channels},
                        {"TURNS", reduction_ ? turns_of_a_reduction : 1}};
  const Macros text = macros();
  // Even calls such as pow() take no more than two instructions for a letter of their text.
  double letters = 0;
  for (const auto& [name, meaning] : text) letters += static_cast<double>(meaning.size());
  return Program::built_in(device, "runtime/per_pixel.cl", defines, text)
      .kernel("per_pixel")
      .with_cost(2 * letters * run_ * (reduction_ ? turns_of_a_reduction : 1));
}

Grid JoinedSteps::grid() const {
  const ArrayShape& shape = steps_[0]->shape;
  const int runs_in_group = pixel_group_size * (reduction_ ? turns_of_a_reduction : 1);
  return {divide_up(runs_in_row(shape, run_) * shape.size.height, runs_in_group), 1, shape.depth};
}

void JoinedSteps::launch(Queue& queue, const Kernel& kernel,
                         const Buffer<std::byte>* totals) const {
  std::vector<Argument> arguments;
  arguments.reserve(4 * parameters_.size() + 4);
  const auto add = [&]<class T>(const T& value) {
    arguments.resize(arguments.size() + argument_count<T>);
    pass(value, &arguments[arguments.size() - argument_count<T>]);
  };
  bool is_aligned = true;
  for (const Parameter& parameter : parameters_) {
    const auto* array = std::get_if<DeviceArray>(&parameter.operand);
    if (array == nullptr) {
      std::visit(add, parameter.operand);
      continue;
    }
    Region at = array->region();
    if (at.depth == 1) at.slice_pitch = 0;
    const std::size_t run_bytes = std::size_t{1} * run_ * bytes_in(array->pixel().element);
    if (parameter.is_in_runs && (at.offset | at.pitch | at.slice_pitch) % run_bytes != 0)
      is_aligned = false;
    add(DeviceArray(std::move(at), array->pixel()));
  }
  if (totals != nullptr) add(*totals);
  add(steps_[0]->shape.size);
  add(runs_in_row(steps_[0]->shape, run_));
  add(static_cast<int>(is_aligned));
  Internals::launch(queue, kernel, grid(), arguments);
}

}  // namespace bifovea::detail
