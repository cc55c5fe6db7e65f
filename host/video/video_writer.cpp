#include "io/file_kinds.hpp"
#include "io/picture_frames.hpp"
#include "video/frame_sink.hpp"

namespace bifovea {

struct VideoWriter::State {
  State(const std::filesystem::path& path, FrameRate frames) : file(path), rate(frames) {}

  system::PendingFile file;
  FrameRate rate;
  std::unique_ptr<video::FrameSink> sink;
};

VideoWriter::VideoWriter(const std::filesystem::path& path, FrameRate rate) {
  if (rate.frames < 1 || rate.seconds < 1)
    throw ParameterError(detail::concat("a video cannot have ", rate.frames, " frames in ",
                                        rate.seconds, " seconds"));
  if (!io::names_one_video(path) ||
      (io::has_readable_ending(path) && io::ending_of(path) != ".gif")) {
    throw ParameterError(path.string() + " must name one video file, such as .mp4, .mkv or .y4m");
  }
  state_ = std::make_unique<State>(path, rate);
}

VideoWriter::VideoWriter(VideoWriter&& other) noexcept = default;
VideoWriter& VideoWriter::operator=(VideoWriter&& other) noexcept = default;
VideoWriter::~VideoWriter() = default;

void VideoWriter::write(HostView<const Rgb> frame) {
  if (!state_) throw ParameterError("the VideoWriter is closed");
  if (state_->sink) detail::require_size("the frame", frame.size(), state_->sink->size());
  try {
    if (!state_->sink) state_->sink = video::create_video(state_->file, frame.size(), state_->rate);
    state_->sink->write(frame);
  } catch (const FileError&) {
    state_.reset();  // So that no close() puts a broken file in place.
    throw;
  }
}

void VideoWriter::write(const Picture& frame) {
  io::require_consistent(frame);
  write(io::to_rgb(frame, frame.bits));
}

void VideoWriter::write(Queue& queue, const DeviceArray& frame) {
  const ArrayShape shape = frame.shape();
  if (shape.depth != 1 ||
      (shape.pixel.element != ElementType::u8 && shape.pixel.element != ElementType::u16))
    throw ParameterError(
        detail::concat("a frame must be one image of uint8 or uint16, not ", shape));
  write(io::picture_of(queue.download(frame)));
}

void VideoWriter::close() {
  const std::unique_ptr<State> state = std::move(state_);
  if (!state) return;
  if (!state->sink)
    throw FileError("cannot write " + state->file.name().string() + ": it has no frames");
  state->sink->finish();
  state->file.commit();
}

}  // namespace bifovea
