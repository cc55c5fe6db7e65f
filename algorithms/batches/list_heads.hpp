#pragma once

#include <optional>

#include <bifovea/queue.hpp>

namespace bifovea::batches {

/// Brings the first entries of every member's list to the host, in one transfer.
template <class Entry>
class ListHeads {
 public:
  explicit ListHeads(int length) : length_(length) {}

  /// Whether the memory has changed, so that what was recorded with it is stale.
  bool make_room(const Device& device, std::size_t members) {
    const Size size{length_, static_cast<int>(members)};
    if (on_host_ && on_host_->view().size() == size) return false;
    on_host_.reset();
    on_device_.emplace(device, size);
    on_host_.emplace(device, size);
    return true;
  }

  /// Enqueues the copy of one member's.
  void note(Queue& queue, std::size_t member, const Image<Entry>& head) const {
    queue.copy(head, on_device_->view({0, static_cast<int>(member), length_, 1}));
  }

  void download(Queue& queue) { queue.start_download(*on_device_, *on_host_).wait(); }

  [[nodiscard]] std::span<const Entry> of(std::size_t member) const {
    return {on_host_->view().row(static_cast<int>(member)), static_cast<std::size_t>(length_)};
  }

 private:
  int length_;
  std::optional<Image<Entry>> on_device_;
  std::optional<PinnedImage<Entry>> on_host_;
};

}  // namespace bifovea::batches
