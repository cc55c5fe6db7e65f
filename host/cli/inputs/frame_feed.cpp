#include "cli/inputs/frame_feed.hpp"

#include <utility>

#include "cli/common/console.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {

using detail::concat;

FrameFeed::FrameFeed(const std::string& input, std::optional<int> bits, system::StopFlag& stop)
    : stop_(stop), source_(video::open_frames(input, stop)) {
  std::optional<Picture> first;
  try {
    first = source_->next();
  } catch (const FileError& error) {
    throw FileError(concat("frame 0: ", error.what()));
  }
  if (!first) throw FileError("cannot read " + input + ": it has no frames");
  deep_ = first->bits > 8;
  if (bits && !deep_) note("--bits has no effect: the frames are 8-bit");
  if (bits && deep_ && source_->stretches_depth()) {
    note("--bits has no effect: the video states its depth, and ffmpeg stretches that to 16 bits");
    bits.reset();
  }
  if (deep_ && bits == 8) throw ParameterError("--bits must be from 9 to 16 for 16-bit frames");
  format_ = {first->size, first->channels < 3 ? 1 : 3, deep_ ? bits.value_or(first->bits) : 8};
  rate_ = source_->rate();
  count_ = source_->count();
  frames_.push(conformed(std::move(*first)));
  decoder_ = std::thread([this] { decode(); });
}

FrameFeed::~FrameFeed() {
  stop_ = true;
  frames_.close();
  decoder_.join();
}

// Encoders store a frame that happens to be grey as grey, so the channels may change.
Picture FrameFeed::conformed(Picture picture) {
  const auto refuse = [&](const auto&... reason) {
    const std::string file = source_->last_file();
    throw FileError(concat(file, file.empty() ? "" : ": ", reason...));
  };
  if (picture.size != format_.size)
    refuse("the size changes from ", format_.size, " to ", picture.size);
  if ((picture.bits > 8) != deep_)
    refuse("the depth changes from ", format_.bits, " to ", picture.bits, " bits");
  if (picture.channels >= 3 && format_.channels == 1 && !std::exchange(has_dropped_colour_, true)) {
    note(concat("the first frame is grey, so the colour of ", source_->last_file(),
                " and later frames is dropped"));
  }
  picture = io::with_channels(io::as_seen(std::move(picture), format_.bits), format_.channels);
  if (deep_ && format_.bits < 16) {
    const auto& samples = std::get<1>(picture.samples);
    const int most = *std::max_element(samples.begin(), samples.end());
    if (most >> format_.bits != 0)
      refuse("the value ", most, " needs more than ", format_.bits, " bits; raise --bits");
  }
  return picture;
}

void FrameFeed::decode() {
  try {
    while (auto picture = source_->next()) {
      if (!frames_.push(conformed(std::move(*picture)))) break;
    }
  } catch (const system::Stopped&) {
    // Whoever stopped us says why.
  } catch (const std::exception& error) {
    failure_ = error.what();
  }
  frames_.close();
}

}  // namespace bifovea::cli
