#pragma once

#include "cli/outputs/outputs.hpp"
#include "video/frame_sink.hpp"

namespace bifovea::cli {

/// Where the frames of --overlay go: a video or a folder.
class Overlay {
 public:
  Overlay(Outputs& files, std::string path);

  void start(const VideoInfo& input);
  void write(std::int64_t number, const HostImage<Rgb>& frame);
  void finish();

 private:
  Outputs& files_;
  std::string path_;
  FileSeries* frames_ = nullptr;
  system::PendingFile* file_ = nullptr;
  std::unique_ptr<video::FrameSink> video_;
};

}  // namespace bifovea::cli
