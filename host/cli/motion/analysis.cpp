#include "cli/motion/analysis.hpp"

#include "io/formats.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {
namespace {

constexpr std::size_t frame_per_least_object = 5000;

MotionParameters parameters_of(const MotionJob& job, Size size) {
  MotionParameters parameters{
      job.model, default_clean_up(job.model),
      job.min_area.value_or(static_cast<int>(size.area() / frame_per_least_object))};
  parameters.clean_up->fill_holes = job.fill_holes;
  return parameters;
}

template <class Pixel>
void download_into(Picture& picture, Queue& queue, const Image<Pixel>& image) {
  using Sample = std::conditional_t<alignof(Pixel) == 1, std::uint8_t, std::uint16_t>;
  std::vector<Sample> samples(picture.size.area() * picture.channels);
  queue.download(image, {reinterpret_cast<Pixel*>(samples.data()), picture.size});
  picture.samples = std::move(samples);
}

}  // namespace

MotionAnalysis::MotionAnalysis(const Device& device, const MotionJob& job, FrameFormat format)
    : format_(format),
      stream_(device, format, parameters_of(job, format.size),
              {.clean = job.masks || job.overlay, .raw = job.raw_masks.has_value()}),
      tracker_(job.tracker) {}

void MotionAnalysis::load_state(const std::string& path, std::string_view saved) {
  try {
    stream_.model().load(stream_.queue(), saved);
    tracker_.load(saved);
  } catch (const FileError& error) {
    throw FileError(detail::concat("cannot read ", path, ": ", error.what()));
  }
  next_number_ = tracker_.frames_seen();
}

void MotionAnalysis::submit(Picture picture) {
  pictures_.push_back(std::move(picture));
  stream_.submit(io::frame_view(pictures_.back()));
}

AnalysedFrame MotionAnalysis::collect() {
  MotionResult result = stream_.collect();
  AnalysedFrame frame{next_number_, std::move(pictures_.front()), std::move(result), {}};
  pictures_.pop_front();
  frame.ids = tracker_.follow(frame.result.objects);
  ++next_number_;
  return frame;
}

std::string MotionAnalysis::saved_state() {
  return stream_.model().save(stream_.queue()) + tracker_.save();
}

std::string MotionAnalysis::background_png() {
  Queue& queue = stream_.queue();
  const Frame frame = make_frame<Image>(queue.device(), format_);
  stream_.model().draw_background(queue, frame);
  Picture picture{format_.size, format_.channels, format_.bits, {}};
  std::visit([&](const auto& image) { download_into(picture, queue, image); }, frame);
  return io::encode_png(picture);
}

}  // namespace bifovea::cli
