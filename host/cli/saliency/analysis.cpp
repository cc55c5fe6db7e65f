#include "cli/saliency/analysis.hpp"

#include <bifovea/drawing.hpp>
#include <utility>

#include "io/picture_frames.hpp"

namespace bifovea::cli {

SaliencyOutputs::SaliencyOutputs(Outputs& files, const SaliencyJob& job, const MediaInputs& inputs)
    : map(files, inputs, "-o", job.map),
      overlay(files, inputs, "--overlay", job.overlay),
      thumbnail(files, inputs, "--thumbnail", job.thumbnail) {
  for (std::size_t i = 0; i < channel_names.size() && job.conspicuity; ++i) {
    const auto channel = static_cast<SaliencyChannel>(i);
    const auto folder = std::filesystem::path(*job.conspicuity) / channel_names[i];
    if (job.parameters.weight_of(channel) == 0) {
      files.add_unused_folder(folder);
    } else {
      conspicuity.try_emplace(channel, files, inputs, "--conspicuity", folder.string());
    }
  }
}

void SaliencyOutputs::end_video() {
  for (PictureOutput* output : {&map, &overlay, &thumbnail}) output->end_video();
}

SaliencyAnalysis::SaliencyAnalysis(const SaliencyJob& job, Queue& queue,
                                   const std::optional<Cascade>& cascade)
    : job_(job), queue_(queue) {
  if (cascade) detector_.emplace(queue.device(), *cascade);
  // Compiles every kernel now, and not at the first picture.
  const Saliency smallest(queue.device(), {1, 1}, job.parameters);
}

/// The frames of a video, or the pictures of a folder, follow on from each other.
Saliency& SaliencyAnalysis::model_for(const MediaFrame& frame) {
  if (!model_ || size_ != frame.picture.size) {
    model_.emplace(queue_.device(), frame.picture.size, job_.parameters);
    size_ = frame.picture.size;
  }
  if (std::exchange(last_word_, frame.input.word) != frame.input.word) model_->restart();
  return *model_;
}

Attention SaliencyAnalysis::run(const MediaFrame& frame, SaliencyOutputs& outputs) {
  std::optional<HostImage<Rgb>> converted;
  const HostView<const Rgb> photo =
      frame.picture.channels == 3 && frame.picture.bits == 8
          ? std::get<HostView<const Rgb>>(io::frame_view(frame.picture))
          : std::as_const(converted.emplace(io::to_rgb(frame.picture, frame.bits))).view();
  const std::vector<Face> faces = detector_ ? detector_->run(queue_, photo) : std::vector<Face>();
  Saliency& model = model_for(frame);
  const HostImage<std::uint8_t> map = model.run(queue_, photo, faces);
  Attention attention{model.fixations(queue_, job_.fixations), std::nullopt};
  if (job_.crop) attention.crop = salient_crop(map, *job_.crop, faces);

  if (outputs.map) outputs.map.write(frame, map);
  for (auto& [channel, output] : outputs.conspicuity)
    output.write(frame, model.conspicuity(queue_, channel));
  if (outputs.thumbnail && attention.crop)
    outputs.thumbnail.write(frame, HostImage<Rgb>(photo.view(*attention.crop)));
  if (outputs.overlay) {
    HostImage<Rgb> drawn(photo);
    draw_saliency(drawn, map, attention.fixations);
    outputs.overlay.write(frame, drawn);
  }
  return attention;
}

}  // namespace bifovea::cli
