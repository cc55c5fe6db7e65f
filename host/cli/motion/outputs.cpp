#include "cli/motion/outputs.hpp"

#include <bifovea/drawing.hpp>

#include "cli/outputs/component_text.hpp"
#include "io/formats.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {

using detail::concat;

MotionOutputs::MotionOutputs(Outputs& files, const MotionJob& job) : files_(files), job_(job) {
  files.add_input(job.input);
  // The state that was loaded may be replaced, but only by the one that is saved.
  if (job.load_state && !(job.save_state && place_of(*job.save_state) == place_of(*job.load_state)))
    files.add_input(*job.load_state);
  if (job.save_state) files.add_file("--save-state", *job.save_state, Content::other);
  if (job.objects) {
    objects_as_json_ = ending_among("--objects", *job.objects, {".csv", ".jsonl"}) == 1;
    files.add_file("--objects", *job.objects, Content::other);
  }
  if (job.background) {
    ending_among("--background", *job.background, {".png"});
    if (place_of(std::filesystem::absolute(*job.background).parent_path()) == place_of(job.input)) {
      throw ParameterError(
          "--background would become a frame of the input; put it in another folder");
    }
    files.add_file("--background", *job.background, Content::picture);
  }
  if (job.overlay && names_folder(*job.overlay)) {
    overlay_frames_ = &files.add_series("--overlay", *job.overlay, ".png");
  } else if (job.overlay) {
    require_one_video("--overlay", *job.overlay);
    files.add_file("--overlay", *job.overlay, Content::picture);
  }
  if (job.masks) masks_ = &files.add_series("--masks", *job.masks, ".png");
  if (job.raw_masks) raw_masks_ = &files.add_series("--raw-masks", *job.raw_masks, ".png");
}

void MotionOutputs::start(FrameFormat format, video::FrameRate rate) {
  bits_ = format.bits;
  if (job_.overlay && overlay_frames_ == nullptr)
    overlay_video_ = video::create_video(files_.open(*job_.overlay), format.size, rate);
  if (!job_.objects) return;
  objects_ = &files_.open(*job_.objects);
  if (!objects_as_json_) objects_->append(concat("frame,id,", component_columns, '\n'));
}

void MotionOutputs::list_objects(const AnalysedFrame& frame) {
  std::string text;
  for (std::size_t i = 0; i < frame.ids.size(); ++i) {
    const Component& object = frame.result.objects[i];
    text += objects_as_json_
                ? concat("{\"frame\":", frame.number, ",\"id\":", frame.ids[i], ',',
                         component_json(object), "}\n")
                : concat(frame.number, ',', frame.ids[i], ',', component_csv(object), '\n');
  }
  objects_->append(text);
}

void MotionOutputs::write(const AnalysedFrame& frame) {
  const MotionResult& result = frame.result;
  if (masks_) masks_->write_numbered(frame.number, io::encode_png(*result.mask));
  if (raw_masks_) raw_masks_->write_numbered(frame.number, io::encode_png(*result.raw_mask));
  if (job_.overlay) {
    HostImage<Rgb> drawn = io::to_rgb(frame.picture, bits_);
    draw_objects(drawn, *result.mask, result.objects, frame.ids);
    overlay_video_ ? overlay_video_->write(drawn)
                   : overlay_frames_->write_numbered(frame.number, io::encode_png(drawn));
  }
  if (objects_) list_objects(frame);
}

void MotionOutputs::finish() {
  if (overlay_video_) overlay_video_->finish();
}

}  // namespace bifovea::cli
