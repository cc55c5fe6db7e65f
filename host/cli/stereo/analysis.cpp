#include "cli/stereo/analysis.hpp"

#include "io/picture_frames.hpp"

namespace bifovea::cli {

StereoAnalysis::Matcher StereoAnalysis::make_matcher(const Device& device, const StereoJob& job,
                                                     const StereoPlan& plan) {
  const auto make = [&]<class Parameters>(Parameters parameters) -> Matcher {
    parameters.disparities = plan.search.disparities;
    if constexpr (std::is_same_v<Parameters, TileMatchParameters>) {
      return TileMatcher(device, plan.left.size, parameters);
    } else {
      if constexpr (std::is_same_v<Parameters, BlockMatchParameters>) {
        note_if_nothing_matches(parameters, matched_size(plan.left.size, plan.geometry.side));
      }
      return Dense{
          {device,
           plan.left,
           plan.right,
           {parameters, job.fill, plan.rig, job.wants(Product::confidence), job.min_confidence}},
          {device, plan.left.size}};
    }
  };
  return std::visit(make, job.method);
}

StereoAnalysis::StereoAnalysis(const Device& device, const StereoJob& job, const StereoPlan& plan)
    : job_(job), plan_(plan), queue_(device), matcher_(make_matcher(device, job, plan)) {
  if (!job.is_metric()) return;
  const std::int16_t invalid = std::get<Dense>(matcher_).pipeline.invalid();
  depth_.emplace(Depth{{device, plan.geometry, invalid, job.max_depth},
                       {device, plan.left.size},
                       {device, plan.left.size}});
}

StereoResult StereoAnalysis::run(PicturePair pair) {
  pair.left.bits = plan_.left.bits;
  pair.right.bits = plan_.right.bits;
  if (auto* dense = std::get_if<Dense>(&matcher_)) return run_dense(*dense, std::move(pair));
  const auto tiles =
      std::get<TileMatcher>(matcher_).run(queue_, to_grey(pair.left), to_grey(pair.right));
  return {to_pixels(tiles), std::move(pair)};
}

StereoResult StereoAnalysis::run_dense(Dense& dense, PicturePair pair) {
  const Image<std::int16_t>& disparity = dense.disparity.image();
  dense.pipeline.run(queue_, io::frame_view(pair.left), io::frame_view(pair.right), disparity);
  const bool in_millimetres = job_.wants_png(Product::depth);
  if (depth_) depth_->converter.run(queue_, disparity, depth_->metres.image());
  if (depth_ && in_millimetres) {
    depth_->converter.run(queue_, disparity, depth_->millimetres.image());
  }

  StereoResult result{to_pixels(dense.disparity.download(queue_), dense.pipeline.invalid()),
                      std::move(pair)};
  if (job_.wants(Product::confidence))
    result.confidence = queue_.download(*dense.pipeline.confidence());
  if (depth_) result.metres = depth_->metres.download(queue_);
  if (depth_ && in_millimetres) result.millimetres = depth_->millimetres.download(queue_);
  if (job_.wants(Product::rectified_left) || job_.wants(Product::cloud)) {
    replace_with(dense.pipeline.rectified_left(), result.pictures.left);
  }
  if (job_.wants(Product::rectified_right)) {
    replace_with(dense.pipeline.rectified_right(), result.pictures.right);
  }
  return result;
}

void StereoAnalysis::replace_with(const Frame* rectified, Picture& picture) {
  if (rectified == nullptr) return;
  void* samples = std::visit([](auto& values) -> void* { return values.data(); }, picture.samples);
  const auto download = [&]<class Pixel>(const Image<Pixel>& image) {
    queue_.download(image, HostView<Pixel>(static_cast<Pixel*>(samples), picture.size));
  };
  std::visit(download, *rectified);
}

}  // namespace bifovea::cli
