#include "host/cli/stereo_outputs.hpp"

#include <bifovea/drawing.hpp>

#include "host/cli/console.hpp"
#include "host/io/disparity_file.hpp"
#include "host/io/formats.hpp"
#include "host/io/picture_frames.hpp"
#include "host/io/ply.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;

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
  if (product == Product::preview) return io::encode_png(colours_for(product, plan, result));
  if (product == Product::depth && result.millimetres) return io::encode_png(*result.millimetres);
  if (product == Product::depth && result.metres) {
    return io::encode_disparity(output.ending, *result.metres);
  }
  if (product == Product::cloud && result.metres) {
    return io::encode_ply(
        point_cloud(*result.metres, colours_for(product, plan, result), plan.geometry));
  }
  return io::encode_png(view_for(product, result));
}

StereoStreamOutputs::StereoStreamOutputs(const StereoJob& job, const StereoPlan& plan,
                                         std::vector<std::string> stems, video::FrameRate rate)
    : job_(job), plan_(plan), stems_(std::move(stems)), rate_(rate) {
  for (const StereoOutput& output : job.outputs) {
    if (!output.ending.empty()) video::make_folder(output.path);
  }
}

fs::path StereoStreamOutputs::file_for(const StereoOutput& output, std::int64_t number) const {
  if (number < std::ssize(stems_)) return output.path / (stems_[number] + output.ending);
  return (output.path / video::PngFolder::name_of(number)).replace_extension(output.ending);
}

void StereoStreamOutputs::write(const StereoResult& result) {
  for (const StereoOutput& output : job_.outputs) {
    if (!output.ending.empty()) {
      system::PendingFile(file_for(output, result.number), encode_output(output, plan_, result),
                          system::Durability::survives_a_crash_of_the_process)
          .commit();
      continue;
    }
    const HostImage<Rgb> picture = colours_for(output.product, plan_, result);
    auto& video = videos_[output.product];
    if (!video) video = video::create_frames(output.path, picture.size(), rate_);
    video->write(result.number, picture);
  }
}

void StereoStreamOutputs::finish() {
  for (const auto& [product, video] : videos_) video->finish();
}

void StereoStreamOutputs::note_older_files(std::int64_t number) const {
  for (const StereoOutput& output : job_.outputs) {
    const fs::path file = file_for(output, number);
    if (std::error_code ignored; output.ending.empty() || !fs::exists(file, ignored)) continue;
    note(detail::concat(output.path.string(), " still holds an earlier run's files from ",
                        file.filename().string(), " on"));
  }
}

}  // namespace bifovea::cli
