#include "video/look_ahead.hpp"

#include <thread>

#include "io/picture_frames.hpp"

namespace bifovea::video {

int decoding_threads() {
  return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 16U));
}

void LookAhead::start_more() {
  constexpr std::size_t most_bytes = std::size_t{512} << 20;
  // Until one picture has shown how large they are, only that one is decoded.
  const std::size_t room =
      largest_bytes_ == 0 ? 1
                          : std::clamp<std::size_t>(most_bytes / largest_bytes_, 1, threads_ + 1);
  while (ahead_.size() < room && started_ < count_)
    ahead_.push_back(std::async(std::launch::async, std::cref(decode_), started_++));
}

std::optional<Picture> LookAhead::next() {
  start_more();
  auto oldest = std::move(ahead_.at(0));
  ahead_.pop_front();
  std::optional<Picture> picture = oldest.get();
  if (picture) largest_bytes_ = std::max(largest_bytes_, io::bytes_of(*picture).size());
  start_more();
  return picture;
}

}  // namespace bifovea::video
