#include "cli/stereo/outputs.hpp"

#include <bifovea/drawing.hpp>

#include "cli/stereo/targets.hpp"
#include "io/codecs/ply.hpp"
#include "io/disparity_file.hpp"
#include "io/formats.hpp"
#include "io/picture_frames.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {
namespace {

const Picture& view_for(Product product, const StereoResult& result) {
  return product == Product::rectified_right ? result.pictures.right : result.pictures.left;
}

HostImage<Rgb> colours_for(Product product, const StereoPlan& plan, const StereoResult& result) {
  if (product == Product::preview) {
    return disparity_preview(result.disparity, plan.search.min_disparity, plan.search.disparities);
  }
  return io::to_rgb(view_for(product, result), view_for(product, result).bits);
}

}  // namespace

std::string encode_output(const StereoOutput& output, const StereoPlan& plan,
                          const StereoResult& result) {
  const Product product = output.product;
  if (product == Product::disparity) return io::encode_disparity(output.ending, result.disparity);
  if (product == Product::confidence)
    return io::encode_disparity(output.ending, result.confidence.value());
  if (product == Product::preview)
    return io::encode_picture(output.ending, io::picture_of(colours_for(product, plan, result)));
  if (product == Product::depth && result.millimetres) return io::encode_png(*result.millimetres);
  if (product == Product::depth && result.metres) {
    return io::encode_disparity(output.ending, *result.metres);
  }
  if (product == Product::cloud && result.metres) {
    return io::encode_ply(
        point_cloud(*result.metres, colours_for(product, plan, result), plan.geometry));
  }
  return io::encode_picture(output.ending, view_for(product, result));
}

StereoStreamOutputs::StereoStreamOutputs(Outputs& files, const StereoJob& job,
                                         std::vector<std::string> stems)
    : files_(files), job_(job), stems_(std::move(stems)) {
  add_files(files, job);
  for (const StereoOutput& output : job.outputs) {
    if (output.ending.empty()) continue;
    series_[output.product] = &files.add_series(output.option, output.path, output.ending, stems_);
  }
}

void StereoStreamOutputs::start(const StereoPlan& plan, FrameRate rate) {
  plan_ = &plan;
  rate_ = rate;
}

void StereoStreamOutputs::write(const StereoResult& result) {
  for (const StereoOutput& output : job_.outputs) {
    if (!output.ending.empty()) {
      FileSeries& series = *series_.at(output.product);
      const std::string bytes = encode_output(output, *plan_, result);
      stems_.empty() ? series.write_numbered(result.number, bytes)
                     : series.write_named(stems_.at(result.number), bytes);
      continue;
    }
    const HostImage<Rgb> picture = colours_for(output.product, *plan_, result);
    auto& video = videos_[output.product];
    if (!video) video = video::create_video(files_.open(output.path), picture.size(), rate_);
    video->write(picture);
  }
}

void StereoStreamOutputs::finish() {
  for (const auto& [product, video] : videos_) video->finish();
}

}  // namespace bifovea::cli
