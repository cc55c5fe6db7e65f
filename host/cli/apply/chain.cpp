#include "cli/apply/chain.hpp"

#include "io/picture_frames.hpp"

namespace bifovea::cli {
namespace {

/// Masks are often saved with a palette or as RGB, and are then read as colour.
bool is_grey_in_colour(const Picture& picture) {
  const auto all_grey = [](const auto& samples) {
    for (std::size_t i = 0; i < samples.size(); i += 3) {
      if (samples[i] != samples[i + 1] || samples[i] != samples[i + 2]) return false;
    }
    return true;
  };
  return picture.channels == 3 && std::visit(all_grey, picture.samples);
}

}  // namespace

void Chain::build(const Device& device, ArrayShape shape) {
  built_.clear();
  std::vector<BuiltOperation> fresh;
  for (const auto& [operation, settings] : steps_) {
    shape = fresh.emplace_back(device, operation->name, std::vector{shape}, settings)
                .result_shapes()[0];
  }
  built_ = std::move(fresh);
}

HostArray Chain::run(Queue& queue, const Picture& picture) {
  const auto needs_grey = [](const Step& step) {
    return step.operation->inputs[0].channels == std::vector{1};
  };
  const bool as_grey = std::ranges::any_of(steps_, needs_grey) && is_grey_in_colour(picture);
  return run(queue, as_grey ? to_array(io::with_channels(picture, 1)) : to_array(picture));
}

HostArray Chain::run(Queue& queue, const HostArray& pixels) {
  if (built_.empty() || built_[0].input_shapes()[0] != pixels.shape())
    build(queue.device(), pixels.shape());
  std::vector arrays{queue.upload(pixels)};
  for (const BuiltOperation& step : built_) arrays = step.run(queue, arrays);
  return queue.download(arrays[0]);
}

}  // namespace bifovea::cli
