#include <cmath>
#include <mutex>

#include "internals.hpp"
#include "per_pixel/joined_steps.hpp"

namespace bifovea {
namespace {

using detail::JoinedSteps;
using detail::PixelStep;

/// The groups' totals of each image, joined in their order.
template <class Stored, class Joined>
std::vector<Total> totals_of(Queue& queue, const JoinedSteps& joined, const Kernel& kernel,
                             Reduction reduction) {
  const auto [groups, images] =
      std::pair<std::size_t, std::size_t>(joined.grid().x, joined.grid().z);
  const Buffer<Stored> on_device(queue.device(), groups * images);
  const Buffer<std::byte> untyped(on_device.region());
  joined.launch(queue, kernel, &untyped);
  const std::vector<Stored> parts = queue.download(on_device);
  std::vector<Total> totals;
  for (std::size_t image = 0; image < images; ++image) {
    Joined total = parts[image * groups];
    for (const Joined part : std::span(parts).subspan(image * groups + 1, groups - 1)) {
      if (reduction == Reduction::sum || reduction == Reduction::count) {
        total += part;
      } else if (std::isnan(total) ||
                 (reduction == Reduction::least ? part < total : part > total)) {
        total = part;
      }
    }
    totals.emplace_back(std::isnan(total) ? std::numeric_limits<Joined>::quiet_NaN() : total);
  }
  return totals;
}

}  // namespace

struct PerPixel::State {
  /// The program cache would find it too, but only from its whole text.
  Kernel kernel_for(const Device& device, const PixelStep& step, const JoinedSteps& joined,
                    std::optional<Reduction> reduction) {
    std::vector<int> types{reduction ? static_cast<int>(*reduction) : -1};
    for (const Operand& operand : step.operands) {
      const auto* array = std::get_if<DeviceArray>(&operand);
      const PixelType pixel = array != nullptr ? array->pixel() : PixelType{};
      types.insert(types.end(), {static_cast<int>(operand.index()), static_cast<int>(pixel.element),
                                 pixel.channels});
    }
    const std::pair key(&device.state(), std::move(types));
    const std::lock_guard lock(mutex);
    const auto found = kernels.find(key);
    return (found != kernels.end() ? found : kernels.emplace(key, joined.compile(device)).first)
        ->second;
  }

  std::shared_ptr<const detail::Expression> expression;
  ElementType element = ElementType::u8;
  std::mutex mutex;
  std::map<std::pair<detail::DeviceState*, std::vector<int>>, Kernel> kernels;
};

PerPixel::PerPixel(std::string_view expression, ElementType result)
    : state_(std::make_shared<State>()) {
  state_->expression = std::make_shared<const detail::Expression>(expression);
  state_->element = result;
}

const std::vector<std::string>& PerPixel::names() const {
  return state_->expression->names;
}

ArrayShape PerPixel::result_shape(const Operands& operands) const {
  return PixelStep(state_->expression, state_->element, operands).shape;
}

void PerPixel::run(Queue& queue, const Operands& operands, const DeviceArray& result) const {
  PixelStep step(state_->expression, state_->element, operands);
  step.set_result(result);
  const std::array<const PixelStep*, 1> alone{&step};
  const JoinedSteps joined(alone);
  detail::RecordingState* recording = detail::Internals::recording_of(queue);
  if (recording == nullptr || !recording->is_trace)
    return joined.launch(queue, state_->kernel_for(queue.device(), step, joined, {}));
  std::ignore = joined.macros();  // A mistake is thrown at the call that made it.
  recording->held_back.push_back({recording->launches.size(), std::make_shared<PixelStep>(step)});
}

DeviceArray PerPixel::run(Queue& queue, const Operands& operands) const {
  const ArrayShape shape = result_shape(operands);
  // Only a table, which is one row, can be longer than an image is wide.
  DeviceArray result = shape.size.width <= max_image_side
                           ? DeviceArray(queue.device(), shape)
                           : DeviceArray(detail::allocate_buffer(queue.device(), shape.size.width,
                                                                 shape.pixel.bytes()),
                                         shape.pixel);
  run(queue, operands, result);
  return result;
}

std::vector<Total> PerPixel::reduce(Queue& queue, Reduction reduction,
                                    const Operands& operands) const {
  std::ignore = queue.live("bring a total to the host");
  const PixelStep step(state_->expression, state_->element, operands);
  const std::array alone{&step};
  const JoinedSteps joined(alone, reduction);
  const Kernel kernel = state_->kernel_for(queue.device(), step, joined, reduction);
  return joined.totals_floats()
             ? totals_of<float, double>(queue, joined, kernel, reduction)
             : totals_of<std::int64_t, std::int64_t>(queue, joined, kernel, reduction);
}

std::vector<Total> reduce(Queue& queue, Reduction reduction, const DeviceArray& array) {
  return PerPixel("array", array.pixel().element).reduce(queue, reduction, {{"array", array}});
}

}  // namespace bifovea
