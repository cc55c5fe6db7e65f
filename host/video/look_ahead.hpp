#pragma once

#include <deque>
#include <functional>
#include <future>

#include <bifovea/picture.hpp>

namespace bifovea::video {

/// As many threads as are worth giving to one decoder.
int decoding_threads();

/// Decodes a row of pictures on several threads, and hands them out in order. Decoding one takes
/// several times as long as a GPU's work on it.
class LookAhead {
 public:
  using Decode = std::function<std::optional<Picture>(std::size_t index)>;

  LookAhead(std::size_t count, int threads, Decode decode)
      : count_(count), threads_(threads), decode_(std::move(decode)) {}

  /// Returns or throws what `decode` did for the next index.
  std::optional<Picture> next();

 private:
  void start_more();

  std::size_t count_;
  std::size_t threads_;
  Decode decode_;
  std::size_t started_ = 0;
  std::size_t largest_bytes_ = 0;
  std::deque<std::future<std::optional<Picture>>> ahead_;
};

}  // namespace bifovea::video
