// Many images, to be worked on at once. docs/guide/batches.md shows how, and
// <bifovea/batch_algorithms.hpp> has the algorithms that take them.
//
//     Batch cameras(DeviceArray(device, {{ElementType::u8, 3}, {640, 360}, 64}));
//     Batch photos = upload(queue, {HostArray(portrait), HostArray(landscape)});
#pragma once

#include <optional>
#include <vector>

#include <bifovea/queue.hpp>

namespace bifovea {

/// A list of images on one device, whose sizes may differ. Copies share the memory.
class Batch {
 public:
  Batch() = default;
  /// A batch of the array's slices, sharing its memory.
  Batch(const DeviceArray& stack);
  /// Each array must be one image. Unless they share an allocation, a run first copies them into
  /// one.
  Batch(std::vector<DeviceArray> images);
  /// New images, not initialised, in as few allocations as the device allows.
  Batch(const Device& device, const std::vector<ArrayShape>& shapes);

  [[nodiscard]] std::size_t size() const { return images_.size(); }
  [[nodiscard]] bool empty() const { return images_.empty(); }
  [[nodiscard]] const DeviceArray& operator[](std::size_t position) const {
    return images_[position];
  }
  [[nodiscard]] auto begin() const { return images_.begin(); }
  [[nodiscard]] auto end() const { return images_.end(); }
  [[nodiscard]] std::vector<ArrayShape> shapes() const;

  /// All of it as one array, if the images are alike and evenly spaced in one allocation.
  [[nodiscard]] std::optional<DeviceArray> stack() const;
  /// Whether its images share one allocation, so that one launch can reach them.
  [[nodiscard]] bool is_packed() const { return is_packed_; }

 private:
  std::vector<DeviceArray> images_;
  bool is_packed_ = true;
};

/// Each returns when the copies are complete.
Batch upload(Queue& queue, const std::vector<HostArray>& images);
std::vector<HostArray> download(Queue& queue, const Batch& batch);

}  // namespace bifovea
