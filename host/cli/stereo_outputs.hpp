#pragma once

#include "host/cli/stereo_analysis.hpp"
#include "host/video/frame_sink.hpp"

namespace bifovea::cli {

/// The bytes of an output's file for one pair.
std::string encode_output(const StereoOutput& output, const StereoPlan& plan,
                          const StereoResult& result);

/// A stream's outputs: a file for each pair in a folder, or a frame in a video.
class StereoStreamOutputs {
 public:
  /// `stems` name the pairs' files; those beyond them are numbered.
  StereoStreamOutputs(const StereoJob& job, const StereoPlan& plan, std::vector<std::string> stems,
                      video::FrameRate rate);

  void write(const StereoResult& result);
  /// Puts the videos in place.
  void finish();
  /// Says so if a folder still has a longer run's files, from this number on.
  void note_older_files(std::int64_t number) const;

 private:
  [[nodiscard]] std::filesystem::path file_for(const StereoOutput& output,
                                               std::int64_t number) const;

  const StereoJob& job_;
  const StereoPlan& plan_;
  std::vector<std::string> stems_;
  video::FrameRate rate_;
  std::map<Product, std::unique_ptr<video::FrameSink>> videos_;
};

}  // namespace bifovea::cli
