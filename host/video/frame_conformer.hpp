#pragma once

#include "video/frame_source.hpp"

namespace bifovea::video {

/// How the frames of one source may differ from each other.
struct Conformity {
  /// As a command needs them: with a grey backdrop under their alpha, and all of one depth and
  /// size.
  bool is_strict = false;
  bool live_may_change_size = true;
  bool keeps_channels = false;   ///< Else frames of one size are grey or colour like the first.
  std::optional<int> bits = {};  ///< The user's --bits.
};

class FrameConformer {
 public:
  /// Takes the format from the first frame.
  FrameConformer(Conformity rules, const VideoOptions& options, const RawFrame& first,
                 const SourceFacts& facts);

  /// Of the last frame, once it is scaled.
  [[nodiscard]] FrameFormat format() const { return format_; }

  /// Planes stay as they are unless they need more than a conversion. Throws a FileError for a
  /// frame that does not fit.
  std::variant<Picture, Planes> conform(RawFrame frame);

 private:
  void note(const std::string& text) const;
  void follow_size(FrameFormat own, const RawFrame& frame);
  [[nodiscard]] Picture conform_picture(Picture picture, const RawFrame& frame) const;

  Conformity rules_;
  const VideoOptions& options_;
  bool is_live_;
  FrameFormat format_;
  bool has_dropped_colour_ = false;
};

}  // namespace bifovea::video
