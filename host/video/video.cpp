#include <bifovea/video.hpp>

#include "io/picture_frames.hpp"
#include "video/feed.hpp"

namespace bifovea {
namespace {

Video open_for(const video::FeedTarget& target, const std::string& source,
               const VideoOptions& options) {
  auto feed = std::make_unique<video::Feed>(source, video::FeedOptions{options});
  feed->await_first_frame();
  feed->start(target);
  feed->await_decoder();
  return Video(std::move(feed));
}

}  // namespace

void VideoOptions::validate() const {
  constexpr double longest_timeout = 1e6;
  if (size) detail::checked_image_size(*size);
  if (timeout && !(*timeout > 0 && *timeout <= longest_timeout))
    throw ParameterError(
        detail::concat("the timeout must be above 0 and up to 1000000 seconds, not ", *timeout));
  if (attempts && !reconnect) throw ParameterError("attempts has no effect without reconnect");
  if (attempts && *attempts < 1)
    throw ParameterError(detail::concat("attempts must be at least 1, not ", *attempts));
}

Video::Video(std::unique_ptr<video::Feed> feed) : feed_(std::move(feed)) {}
Video::Video(Video&& other) noexcept = default;
Video& Video::operator=(Video&& other) noexcept = default;
Video::~Video() = default;

std::optional<VideoFrame<Picture>> Video::read() {
  std::optional<video::FedFrame> frame = feed_->next();
  if (!frame) return std::nullopt;
  if (frame->picture) return VideoFrame<Picture>{std::move(*frame->picture), frame->time};
  Queue own(feed_->target().device.value());
  own.wait_for(frame->ready.value());
  return VideoFrame<Picture>{io::download_picture(own, frame->pixels.value(), frame->format.bits),
                             frame->time};
}

std::optional<VideoFrame<DeviceArray>> Video::read(Queue& queue) {
  if (feed_->target().device != queue.device())
    throw ParameterError("the video was not opened on the queue's Device");
  std::ignore = queue.live("read a video");
  std::optional<video::FedFrame> frame = feed_->next();
  if (!frame) return std::nullopt;
  queue.wait_for(frame->ready.value());
  return VideoFrame<DeviceArray>{std::move(frame->pixels.value()), frame->time};
}

VideoInfo Video::info() const {
  return feed_->info();
}

Video open_video(const std::string& source, const VideoOptions& options) {
  return open_for({}, source, options);
}

Video open_video(const Device& device, const std::string& source, const VideoOptions& options) {
  return open_for({device, video::Wanted::on_device}, source, options);
}

}  // namespace bifovea
