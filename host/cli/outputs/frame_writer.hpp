#pragma once

#include <bifovea/error.hpp>
#include <thread>

#include <bifovea/platform/files.hpp>

#include "cli/common/channel.hpp"

namespace bifovea::cli {

/// Writes analysed frames on a thread of its own. If that fails, it stops the input.
template <class Outputs, class Item>
class FrameWriter {
 public:
  FrameWriter(Outputs& outputs, system::StopFlag& stop)
      : thread_([this, &outputs, &stop] { write_all(outputs, stop); }) {}
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;
  ~FrameWriter() { drain(); }

  void write(Item frame) { frames_.push(std::move(frame)); }

  /// Waits until all is written. If it was not, returns why, and at which frame.
  std::optional<std::string> finish() {
    drain();
    return failure_;
  }

 private:
  void write_all(Outputs& outputs, system::StopFlag& stop) {
    while (const auto frame = frames_.pop()) {
      try {
        outputs.write(*frame);
      } catch (const std::exception& error) {
        failure_ = detail::concat("frame ", frame->number, ": ", error.what());
        stop = true;
        return frames_.close();
      }
    }
  }

  void drain() {
    frames_.close();
    if (thread_.joinable()) thread_.join();
  }

  Channel<Item> frames_;
  std::optional<std::string> failure_;
  std::thread thread_;
};

}  // namespace bifovea::cli
