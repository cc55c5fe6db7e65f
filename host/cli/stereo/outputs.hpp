#pragma once

#include "cli/outputs/outputs.hpp"
#include "cli/stereo/analysis.hpp"
#include "video/frame_sink.hpp"

namespace bifovea::cli {

/// The bytes of an output's file for one pair.
std::string encode_output(const StereoOutput& output, const StereoPlan& plan,
                          const StereoResult& result);

/// A stream's outputs: a file for each pair in a folder, or a frame in a video.
class StereoStreamOutputs {
 public:
  /// Refuses, before any work is done, outputs that cannot be written or would replace an input.
  /// `stems` name the pairs' files; with none, they are numbered.
  StereoStreamOutputs(Outputs& files, const StereoJob& job, std::vector<std::string> stems);

  /// Once the first pair is known. The plan must outlive the writing.
  void start(const StereoPlan& plan, FrameRate rate);
  void write(const StereoResult& result);
  /// After this they may be committed.
  void finish();

 private:
  Outputs& files_;
  const StereoJob& job_;
  std::vector<std::string> stems_;
  const StereoPlan* plan_ = nullptr;
  FrameRate rate_;
  std::map<Product, FileSeries*> series_;
  std::map<Product, std::unique_ptr<video::FrameSink>> videos_;
};

}  // namespace bifovea::cli
