#pragma once

#include <bifovea/shared_image.hpp>

#include "video/raw_frame.hpp"

namespace bifovea::video {

enum class Wanted { on_host, on_device, on_both };

/// Where frames go. A GPU converts even those that are wanted on the host.
struct FeedTarget {
  std::optional<Device> device = {};
  Wanted wanted = Wanted::on_host;
};

struct FedFrame {
  FrameFormat format;
  double time = 0;
  std::optional<Picture> picture = {};
  std::optional<DeviceArray> pixels = {};
  std::optional<Event> ready = {};  ///< Once it has passed, `pixels` is complete.
};

/// Converts one source's frames, and brings them to where they are wanted.
class FrameDelivery {
 public:
  explicit FrameDelivery(const FeedTarget& target);
  FrameDelivery(const FrameDelivery&) = delete;
  FrameDelivery& operator=(const FrameDelivery&) = delete;
  ~FrameDelivery() { release_surfaces(); }

  /// Null if there is no device.
  [[nodiscard]] Queue* queue() { return queue_ ? &*queue_ : nullptr; }

  /// A picture has 1 or 3 channels. `format` is the frame's own, but for its size.
  FedFrame deliver(std::variant<Picture, Planes> pixels, FrameFormat format);

  /// Waits until the device has done with the decoder's frames, and lets go of them.
  void release_surfaces() noexcept;

 private:
  struct Reading {
    std::shared_ptr<const void> surface;
    Event done;
  };

  std::vector<detail::Region> on_device(const Planes& frame);
  std::vector<detail::Region> upload(const std::vector<detail::HostRegion>& planes);
  DeviceArray convert(const Planes& frame, Size size);
  void hold_until(const Event& done, std::shared_ptr<const void> surface);

  Wanted wanted_;
  std::optional<Queue> queue_;
  std::optional<imaging::FrameConverter> converter_;
  /// One is filled while the other is on its way.
  std::array<std::optional<detail::SharedRegion>, 2> staging_;
  std::vector<Reading> readings_;
};

}  // namespace bifovea::video
