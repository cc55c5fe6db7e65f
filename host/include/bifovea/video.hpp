// Reading and writing video; docs/guide/video.md shows how.
//
//     Video video = open_video(device, "lobby.mp4");
//     while (const auto frame = video.read(queue)) use(frame->image, frame->time);
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <bifovea/frame.hpp>
#include <bifovea/picture.hpp>

namespace bifovea {

/// A frame rate as a fraction, such as 30000 frames in 1001 seconds.
struct FrameRate {
  int frames = 25;
  int seconds = 1;

  [[nodiscard]] double per_second() const { return 1.0 * frames / seconds; }
};

/// `automatic` takes the device's video decoder where that gives the same bits as software.
enum class Decode { automatic, hardware, software };

struct VideoOptions {
  Decode decode = Decode::automatic;
  /// Scales every frame to this, by the mean of the area that each pixel covers.
  std::optional<Size> size = {};
  /// The seconds that a source may stay silent. By default a URL or a camera gets 10, and a pipe
  /// has no limit.
  std::optional<double> timeout = {};
  /// Whether a URL or a camera is opened again when it fails or closes, and how often in a row.
  bool reconnect = false;
  std::optional<int> attempts = {};
  /// Called with a message when a source reconnects, or when colour is dropped. It runs on another
  /// thread.
  std::function<void(const std::string&)> on_note = {};
  /// Polled during a wait, which throws Cancelled if it returns true.
  std::function<bool()> cancelled = {};

  /// Throws a ParameterError that names what is out of range.
  void validate() const;
};

struct VideoInfo {
  std::string name;    ///< The source as it was given, but with no password.
  FrameFormat format;  ///< Of the first frame.
  FrameRate rate;
  std::optional<std::int64_t> estimated_frames;
  bool is_live = false;  ///< A camera, or a URL that states no length.

  std::string decoder;  ///< "nvdec", "vaapi" or "software".
  std::string decoder_reason;

  /// Counts so far. Only a live source drops frames, and only a URL or a camera passes on damaged
  /// ones.
  std::int64_t dropped_frames = 0;
  std::int64_t damaged_frames = 0;
  std::int64_t reconnections = 0;
};

/// Upright, and grey or RGB, in 8 bits or 16.
template <class Pixels>
struct VideoFrame {
  Pixels image;
  double time = 0;  ///< In seconds from the first frame.
};

namespace video {
class Feed;
}

/// It decodes a few frames ahead, on a thread of its own. One thread at a time may read.
class Video {
 public:
  explicit Video(std::unique_ptr<video::Feed> feed);
  Video(Video&& other) noexcept;
  Video& operator=(Video&& other) noexcept;
  ~Video();

  /// Nothing at the end. A damaged file, a timeout or a download that is cut short is a FileError,
  /// after the frames before it.
  std::optional<VideoFrame<Picture>> read();
  /// For a video that was opened on the queue's device. The queue's later work sees the frame.
  std::optional<VideoFrame<DeviceArray>> read(Queue& queue);

  [[nodiscard]] VideoInfo info() const;

 private:
  std::unique_ptr<video::Feed> feed_;
};

/// `source` is a file, a folder of pictures, a URL, a camera such as /dev/video0, or "-" for
/// standard input. Each returns once it has a first frame. The first uses no device.
Video open_video(const std::string& source, const VideoOptions& options = {});
Video open_video(const Device& device, const std::string& source, const VideoOptions& options = {});

/// The name's ending picks the format. The file appears at close(); without that call, an older
/// one stays as it was. Every failure to write is a FileError.
class VideoWriter {
 public:
  explicit VideoWriter(const std::filesystem::path& path, FrameRate rate = {});
  VideoWriter(VideoWriter&& other) noexcept;
  VideoWriter& operator=(VideoWriter&& other) noexcept;
  ~VideoWriter();

  /// Every frame has the size of the first. Of 16-bit samples the top 8 bits are kept.
  void write(HostView<const Rgb> frame);
  void write(const Picture& frame);
  void write(Queue& queue, const DeviceArray& frame);
  void close();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
