#include "video/frame_conformer.hpp"

#include <utility>

#include "io/picture_frames.hpp"

namespace bifovea::video {
namespace {

template <class... Parts>
[[noreturn]] void refuse_frame(const RawFrame& frame, const Parts&... reason) {
  throw FileError(detail::concat(frame.file, frame.file.empty() ? "" : ": ", reason...));
}

}  // namespace

FrameConformer::FrameConformer(Conformity rules, const VideoOptions& options, const RawFrame& first,
                               const SourceFacts& facts)
    : rules_(rules), options_(options), is_live_(facts.is_live), format_(first.format()) {
  format_.size = options.size.value_or(format_.size);
  if (!rules_.bits) return;
  if (format_.bits == 8 || facts.stretches_depth) {
    note(format_.bits == 8
             ? "--bits has no effect: the frames are 8-bit"
             : "--bits has no effect: the video states its depth, which is stretched to 16 bits");
    rules_.bits.reset();
  }
  if (rules_.bits == 8) throw ParameterError("--bits must be from 9 to 16 for 16-bit frames");
  format_.bits = rules_.bits.value_or(format_.bits);
}

void FrameConformer::note(const std::string& text) const {
  if (options_.on_note) options_.on_note(text);
}

void FrameConformer::follow_size(FrameFormat own, const RawFrame& frame) {
  const bool may_change = !rules_.is_strict || (is_live_ && rules_.live_may_change_size);
  if (!options_.size && own.size != format_.size) {
    if (!may_change) refuse_frame(frame, "the size changes from ", format_.size, " to ", own.size);
    format_.size = own.size;
    format_.channels = own.channels;
  }
  if ((own.bits > 8) != (format_.bits > 8) && !may_change)
    refuse_frame(frame, "the depth changes from ", format_.bits, " to ", own.bits, " bits");
  if ((own.bits > 8) != (format_.bits > 8) || !rules_.is_strict) format_.bits = own.bits;
}

std::variant<Picture, Planes> FrameConformer::conform(RawFrame frame) {
  const FrameFormat own = frame.format();
  follow_size(own, frame);
  // Encoders store a frame that happens to be grey as grey, so the channels may change.
  if (rules_.keeps_channels) format_.channels = own.channels;
  if (own.channels > format_.channels && !std::exchange(has_dropped_colour_, true)) {
    note(detail::concat("the first frame is grey, so the colour of ",
                        frame.file.empty() ? "" : frame.file + " and ", "later frames is dropped"));
  }
  auto* planes = std::get_if<Planes>(&frame.pixels);
  if (planes == nullptr) return conform_picture(std::move(std::get<Picture>(frame.pixels)), frame);
  if (own.channels == format_.channels && own.bits == format_.bits) return std::move(*planes);
  return conform_picture(to_picture(*planes), frame);
}

Picture FrameConformer::conform_picture(Picture picture, const RawFrame& frame) const {
  if (rules_.is_strict) picture = io::as_seen(std::move(picture), format_.bits);
  picture = io::with_channels(std::move(picture), format_.channels);
  if (rules_.is_strict && format_.bits > 8 && format_.bits < 16) {
    const int most = std::ranges::max(std::get<1>(picture.samples));
    if (most >> format_.bits != 0)
      refuse_frame(frame, "the value ", most, " needs more than ", format_.bits,
                   " bits; raise --bits");
  }
  picture.bits = format_.bits;
  return picture;
}

}  // namespace bifovea::video
