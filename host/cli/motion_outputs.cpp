#include "host/cli/motion_outputs.hpp"

#include <bifovea/drawing.hpp>

#include "host/cli/component_text.hpp"
#include "host/cli/outputs.hpp"
#include "host/io/formats.hpp"
#include "host/io/picture_frames.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

bool lists_as_json(const std::string& path) {
  return ending_among("--objects", path, {".csv", ".jsonl"}) == 1;
}

void check_folders(const std::vector<std::string>& folders, const std::string& input) {
  std::vector<std::string> taken{input};
  for (const std::string& folder : folders) {
    if (folder.empty() || folder == "-") {
      throw ParameterError(
          concat("frames cannot be written to \"", folder, "\"; name a folder or a file"));
    }
    for (const std::string& other : taken) {
      if (!same_file(folder + "/.", other + "/.")) continue;
      throw ParameterError(concat("the folder ", folder, " is also ",
                                  other == input ? "the input" : "another output",
                                  "; choose another"));
    }
    taken.push_back(folder);
  }
}

}  // namespace

void check_motion_outputs(const MotionJob& job) {
  if (job.objects) lists_as_json(*job.objects);
  if (job.background) {
    ending_among("--background", *job.background, {".png"});
    if (same_file(std::filesystem::absolute(*job.background).parent_path(), job.input)) {
      throw ParameterError(
          "--background would become a frame of the input; put it in another folder");
    }
  }
  std::vector<std::filesystem::path> files;
  std::vector<std::string> folders;
  for (const auto& file : {job.objects, job.background}) {
    if (file) files.emplace_back(*file);
  }
  for (const auto& folder : {job.masks, job.raw_masks}) {
    if (folder) folders.push_back(*folder);
  }
  if (job.overlay && video::names_folder(*job.overlay)) {
    folders.push_back(*job.overlay);
  } else if (job.overlay) {
    require_one_video("--overlay", *job.overlay);
    files.emplace_back(*job.overlay);
  }
  // The state that was loaded may be replaced, but only by the one that is saved.
  if (job.load_state) check_outputs(files, {*job.load_state});
  if (job.save_state) files.emplace_back(*job.save_state);
  check_outputs(files, {job.input});
  check_folders(folders, job.input);
}

MotionOutputs::MotionOutputs(const MotionJob& job, FrameFormat format, video::FrameRate rate)
    : bits_(format.bits) {
  if (job.overlay) overlay_ = video::create_frames(*job.overlay, format.size, rate);
  if (job.masks) masks_.emplace(*job.masks);
  if (job.raw_masks) raw_masks_.emplace(*job.raw_masks);
  if (job.objects) {
    objects_as_json_ = lists_as_json(*job.objects);
    objects_.emplace(*job.objects,
                     objects_as_json_ ? "" : concat("frame,id,", component_columns, '\n'));
  }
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
  if (masks_) masks_->write(frame.number, io::encode_png(*result.mask));
  if (raw_masks_) raw_masks_->write(frame.number, io::encode_png(*result.raw_mask));
  if (overlay_) {
    HostImage<Rgb> drawn = io::to_rgb(frame.picture, bits_);
    draw_objects(drawn, *result.mask, result.objects, frame.ids);
    overlay_->write(frame.number, drawn);
  }
  if (objects_) list_objects(frame);
  has_written_ = true;
}

void MotionOutputs::finish() {
  if (objects_) objects_->commit();
  if (overlay_) overlay_->finish();
}

void MotionOutputs::spare_older_files(const MotionJob& job) {
  std::error_code ignored;
  if (job.objects && std::filesystem::exists(*job.objects, ignored)) objects_.reset();
  if (job.overlay && std::filesystem::exists(*job.overlay, ignored)) overlay_.reset();
}

void MotionOutputs::salvage() {
  const auto unless_broken = [](const auto& step) {
    try {
      step();
    } catch (const FileError&) {
      // This is the one that failed, and the caller reports that.
    }
  };
  if (has_written_ && objects_) unless_broken([&] { objects_->commit(); });
  if (has_written_ && overlay_) unless_broken([&] { overlay_->finish(); });
}

}  // namespace bifovea::cli
