#include "cli/motion/outputs.hpp"

#include <utility>

#include <bifovea/drawing.hpp>

#include "io/formats.hpp"
#include "io/picture_frames.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {

MotionOutputs::MotionOutputs(Outputs& files, ObjectListing& objects, RowFile& events,
                             const MotionJob& job, MotionFiles own)
    : files_(files), objects_(objects), own_(std::move(own)), clip_options_(job.clips) {
  if (own_.save_state) files.add_file("--save-state", *own_.save_state, Content::other);
  if (own_.background) {
    background_ending_ = picture_ending("--background", *own_.background, io::picture_endings);
    const Place folder = place_of(std::filesystem::absolute(*own_.background).parent_path());
    if (std::ranges::any_of(job.inputs,
                            [&](const std::string& input) { return place_of(input) == folder; })) {
      throw ParameterError(
          "--background would become a frame of the input; put it in another folder");
    }
    files.add_file("--background", *own_.background, Content::picture);
  }
  if (own_.overlay) overlay_.emplace(files, *own_.overlay);
  if (own_.masks) masks_ = &files.add_series("--masks", *own_.masks, ".png");
  if (own_.raw_masks) raw_masks_ = &files.add_series("--raw-masks", *own_.raw_masks, ".png");
  if (own_.clips) files.add_series("--clips", *own_.clips, job.clips.ending);
  if (job.confirms_tracks())
    tracks_.emplace(files, job, own_, events, overlay_ ? &*overlay_ : nullptr);
}

void MotionOutputs::start(const VideoInfo& input) {
  input_ = input;
  if (overlay_) overlay_->start(input);
  if (tracks_) tracks_->start(input);
  clip_options_.is_live = input.is_live;
  if (own_.clips) recorder_.emplace(*own_.clips, input.rate, clip_options_);
}

void MotionOutputs::write(const AnalysedFrame& frame) {
  const MotionResult& result = frame.result;
  if (masks_) masks_->write_numbered(frame.number, io::encode_png(*result.mask));
  if (raw_masks_) raw_masks_->write_numbered(frame.number, io::encode_png(*result.raw_mask));
  if (tracks_) {
    tracks_->add(frame);
  } else if (overlay_) {
    HostImage<Rgb> drawn = io::to_rgb(*frame.picture, frame.picture->bits);
    draw_objects(drawn, *result.mask, result.objects, frame.ids);
    overlay_->write(frame.number, drawn);
  }
  objects_.add(input_, frame);
  if (recorder_) note_clip(recorder_->add(*frame.picture, frame.time, !result.objects.empty()));
}

void MotionOutputs::note_clip(const std::optional<std::filesystem::path>& clip) {
  if (clip) clips_.push_back(clip->string());
}

void MotionOutputs::finish_frames(const std::vector<TrackedFrame>& last) {
  if (recorder_) note_clip(std::exchange(recorder_, std::nullopt)->close());
  if (tracks_) tracks_->finish(last, own_.save_state.has_value());
  if (overlay_) overlay_->finish();
}

void MotionOutputs::write_state(std::string saved) {
  if (tracks_) saved += tracks_->counter().save();
  files_.write(own_.save_state.value(), std::move(saved));
}

void MotionOutputs::write_background(const Picture& background) {
  files_.write(own_.background.value(), io::encode_picture(background_ending_, background));
}

}  // namespace bifovea::cli
