#include "cli/motion/outputs.hpp"

#include <utility>

#include <bifovea/drawing.hpp>

#include "io/formats.hpp"
#include "io/picture_frames.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {

MotionOutputs::MotionOutputs(Outputs& files, ObjectListing& objects, const MotionJob& job,
                             MotionFiles own)
    : files_(files), objects_(objects), own_(std::move(own)) {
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
  if (own_.overlay && names_folder(*own_.overlay)) {
    overlay_frames_ = &files.add_series("--overlay", *own_.overlay, ".png");
  } else if (own_.overlay) {
    require_one_video("--overlay", *own_.overlay);
    files.add_file("--overlay", *own_.overlay, Content::picture);
  }
  if (own_.masks) masks_ = &files.add_series("--masks", *own_.masks, ".png");
  if (own_.raw_masks) raw_masks_ = &files.add_series("--raw-masks", *own_.raw_masks, ".png");
}

void MotionOutputs::start(const VideoInfo& input) {
  input_ = input;
  if (!own_.overlay || overlay_frames_ != nullptr) return;
  overlay_file_ = &files_.open(*own_.overlay);
  overlay_video_ = video::create_video(*overlay_file_, input.format.size, input.rate);
}

void MotionOutputs::write(const AnalysedFrame& frame) {
  const MotionResult& result = frame.result;
  if (masks_) masks_->write_numbered(frame.number, io::encode_png(*result.mask));
  if (raw_masks_) raw_masks_->write_numbered(frame.number, io::encode_png(*result.raw_mask));
  if (own_.overlay) {
    HostImage<Rgb> drawn = io::to_rgb(*frame.picture, frame.picture->bits);
    draw_objects(drawn, *result.mask, result.objects, frame.ids);
    overlay_video_ ? overlay_video_->write(drawn)
                   : overlay_frames_->write_numbered(frame.number, io::encode_png(drawn));
  }
  objects_.add(input_, frame);
}

void MotionOutputs::finish_frames() {
  if (!overlay_video_) return;
  std::exchange(overlay_video_, nullptr)->finish();
  overlay_file_->close();
}

void MotionOutputs::write_background(const Picture& background) {
  files_.write(own_.background.value(), io::encode_picture(background_ending_, background));
}

}  // namespace bifovea::cli
