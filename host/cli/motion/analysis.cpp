#include "cli/motion/analysis.hpp"

#include "cli/motion/ignore_mask.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {

MotionParameters parameters_of(const MotionJob& job, FrameFormat format) {
  MotionParameters parameters{job.model, default_clean_up(job.model),
                              job.min_area.value_or(usual_min_area(format.size))};
  parameters.clean_up->fill_holes = job.fill_holes;
  if (job.files.ignore) parameters.ignore.emplace(format.size);  // Each input brings its own.
  return parameters;
}

MotionAnalysis::MotionAnalysis(motion::Cameras& cameras, const Device& device, const MotionJob& job,
                               FrameFormat format, std::size_t alike)
    : cameras_(cameras),
      job_(job),
      queue_(device),
      format_(format),
      seat_(cameras.take_seat(format, alike)),
      tracker_(job.tracker) {}

void MotionAnalysis::ignore(const std::string& mask_path) {
  seat_->ignore(ignored_.emplace(read_ignore_mask(mask_path, format_.size)));
}

void MotionAnalysis::load_state(const std::string& path, std::string_view saved) {
  try {
    seat_->model().load(queue_, saved);
    tracker_.load(saved);
  } catch (const FileError& error) {
    throw FileError(detail::concat("cannot read ", path, ": ", error.what()));
  }
}

AnalysedFrame MotionAnalysis::run(video::FedFrame frame) {
  if (frame.format != format_) {
    seat_.reset();
    seat_.emplace(cameras_.take_seat(frame.format));
    if (ignored_) seat_->ignore(*ignored_);
    format_ = frame.format;
    tracker_.end_tracks();
  }
  MotionResult result{seat_->run(frame.pixels.value(), frame.ready.value()), {}, {}};
  if (job_.files.raw_masks) result.raw_mask = queue_.download(seat_->raw_mask());
  if (job_.files.masks || job_.files.overlay) {
    const Image<std::uint8_t> mask(queue_.device(), format_.size);
    seat_->draw_mask(queue_, mask);
    result.mask = queue_.download(mask);
  }
  const std::int64_t number = next_number();
  std::vector<std::int64_t> ids = tracker_.follow(result.objects);
  std::vector<TrackedFrame> settled;
  if (job_.confirms_tracks())
    settled = tracker_.update(Observation{result.objects, seat_->foreground()});
  return {number,         frame.time,        std::move(frame.picture), std::move(result),
          std::move(ids), std::move(settled)};
}

std::string MotionAnalysis::saved_state() {
  return seat_->model().save(queue_) + tracker_.save();
}

Picture MotionAnalysis::background() {
  const Frame frame = make_frame<Image>(queue_.device(), format_);
  seat_->model().draw_background(queue_, frame);
  return io::download_picture(
      queue_, std::visit([](const auto& image) { return DeviceArray(image); }, frame),
      format_.bits);
}

}  // namespace bifovea::cli
