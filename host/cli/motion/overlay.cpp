#include "cli/motion/overlay.hpp"

#include <utility>

#include "io/formats.hpp"

namespace bifovea::cli {

Overlay::Overlay(Outputs& files, std::string path) : files_(files), path_(std::move(path)) {
  if (names_folder(path_)) {
    frames_ = &files.add_series("--overlay", path_, ".png");
  } else {
    require_one_video("--overlay", path_);
    files.add_file("--overlay", path_, Content::picture);
  }
}

void Overlay::start(const VideoInfo& input) {
  if (frames_ != nullptr) return;
  file_ = &files_.open(path_);
  video_ = video::create_video(*file_, input.format.size, input.rate);
}

void Overlay::write(std::int64_t number, const HostImage<Rgb>& frame) {
  video_ ? video_->write(frame) : frames_->write_numbered(number, io::encode_png(frame));
}

void Overlay::finish() {
  if (!video_) return;
  std::exchange(video_, nullptr)->finish();
  file_->close();
}

}  // namespace bifovea::cli
