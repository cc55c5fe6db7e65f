// Images, or boxes in them, as a network's input. It is the operation to_tensor, for boxes that
// change from one frame to the next.
//
//     const TensorMaker maker(device, frames.pixel(), {{"size", 224}, {"mean", 0.5}});
//     const DeviceArray tensor = maker.allocate(boxes.shape().size.height);
//     maker.run(queue, frames, boxes, tensor);
#pragma once

#include <memory>
#include <optional>

#include <bifovea/parameter.hpp>
#include <bifovea/runtime.hpp>

namespace bifovea {

/// A tensor is an array of one channel, with a slice for each crop. A slice has the rows of each
/// channel in turn.
class TensorMaker {
 public:
  static constexpr int most_box_side = 65536;

  /// `settings` are those of to_tensor, but for `boxes`.
  TensorMaker(const Device& device, PixelType pixel, const Settings& settings);

  /// A tensor with no padding after its rows, so that its memory is (N, C, H, W) in C's order.
  [[nodiscard]] DeviceArray allocate(int crops) const;

  /// How many slices the tensor for these must have.
  [[nodiscard]] static int crops_of(const DeviceArray& images,
                                    const std::optional<DeviceArray>& boxes);

  /// Enqueues one launch, and returns at once. `boxes` are int32, with a row for each, as
  /// to_tensor's parameter has them. One that names no image, has no area, or whose numbers are
  /// beyond most_box_side gives nothing but the border_value.
  void run(Queue& queue, const DeviceArray& images, const std::optional<DeviceArray>& boxes,
           const DeviceArray& tensor) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace bifovea
