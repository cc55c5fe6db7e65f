#include "cli/apply/chain.hpp"

#include "io/picture_frames.hpp"

namespace bifovea::cli {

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
  const HostArray pixels = io::array_of(picture);
  if (built_.empty() || built_[0].input_shapes()[0] != pixels.shape())
    build(queue.device(), pixels.shape());
  std::vector arrays{queue.upload(pixels)};
  for (const BuiltOperation& step : built_) arrays = step.run(queue, arrays);
  return queue.download(arrays[0]);
}

}  // namespace bifovea::cli
