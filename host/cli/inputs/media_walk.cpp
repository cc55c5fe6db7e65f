#include "cli/inputs/media_walk.hpp"

#include <bifovea/io.hpp>
#include <deque>
#include <future>
#include <utility>

#include "cli/common/console.hpp"
#include "cli/inputs/frame_feed.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

/// Decoding a photo takes several times as long as a GPU's work on it.
constexpr std::size_t photos_decoded_ahead = 4;

std::future<Picture> start_decoding(const MediaInput& input, std::optional<int> bits,
                                    bool notes_alpha) {
  if (input.is_video) return {};
  return std::async(std::launch::async, [&input, bits, notes_alpha] {
    Picture picture = read_picture(input.path);
    if (notes_alpha && picture.channels % 2 == 0)
      note(input.name + " loses its alpha channel, and what is wholly transparent turns grey");
    return io::as_seen(std::move(picture), bits);
  });
}

/// A feed sets its flag when it ends, so each has its own, to which this passes an interrupt on.
class OwnStopFlag {
 public:
  explicit OwnStopFlag(const system::StopFlag& interrupted)
      : watcher_([this, &interrupted, ended = ended_.get_future()] {
          while (ended.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
            if (interrupted) flag = true;
          }
        }) {}
  OwnStopFlag(const OwnStopFlag&) = delete;
  OwnStopFlag& operator=(const OwnStopFlag&) = delete;
  ~OwnStopFlag() {
    ended_.set_value();
    watcher_.join();
  }

  system::StopFlag flag = false;

 private:
  std::promise<void> ended_;
  std::thread watcher_;
};

class Walk {
 public:
  Walk(std::optional<int> bits, const system::StopFlag& interrupted, const MediaVisitor& visitor)
      : bits_(bits), interrupted_(interrupted), visitor_(visitor) {}

  void take_photo(const MediaInput& input, std::future<Picture>& decoded) {
    Picture picture;
    if (!attempt(input, input.path, [&] { picture = decoded.get(); })) return;
    take({input, picture, picture.bits > 8 ? bits_.value_or(picture.bits) : 8}, input.path);
  }

  void take_video(const MediaInput& input, const std::function<void(const std::string&)>& show) {
    OwnStopFlag stop(interrupted_);
    std::optional<FrameFeed> feed;
    try {
      feed.emplace(input.path, bits_, stop.flag);
    } catch (const Error& error) {
      return visitor_.fail(input.name, error.what());
    } catch (const system::Stopped&) {
      return;
    }
    for (std::int64_t number = 0; !interrupted_; ++number) {
      const std::string place = concat(input.name, ", frame ", number);
      const auto picture = feed->next();
      if (const auto& failure = picture ? std::nullopt : feed->failure())
        visitor_.fail(input.name, concat(place, ": ", *failure));
      if (!picture || !take({input, *picture, feed->format().bits, number, feed->rate()}, place))
        break;
      show(place);
    }
    visitor_.end_video();
  }

  [[nodiscard]] bool has_met_deep_image() const { return has_met_deep_image_; }

 private:
  /// A FileError names its file; any other is told with `place`.
  bool attempt(const MediaInput& input, const std::string& place, const std::function<void()>& work,
               bool file_error_is_fatal = false) {
    try {
      work();
      return true;
    } catch (const FileError& error) {
      if (file_error_is_fatal) throw;
      visitor_.fail(input.name, error.what());
    } catch (const Error& error) {
      visitor_.fail(input.name, concat(place, ": ", error.what()));
    }
    return false;
  }

  void check_depth(const MediaFrame& frame) {
    const auto* samples = std::get_if<std::vector<std::uint16_t>>(&frame.picture.samples);
    if (samples == nullptr || visitor_.passes_pixels_on) return;
    if (!std::exchange(has_met_deep_image_, true)) {
      note(concat(
          "deep images are read as ", frame.bits, "-bit, and their top 8 bits are used",
          bits_ || frame.bits < 16 ? "" : " (if a camera fills only the low 12, give --bits 12)"));
    }
    if (const int most = std::ranges::max(*samples); most >> frame.bits != 0) {
      throw ParameterError(
          concat("a sample of ", most, " does not fit in ", frame.bits, " bits; raise --bits"));
    }
  }

  bool take(const MediaFrame& frame, const std::string& place) {
    if (!std::exchange(has_started_, true)) visitor_.start();
    const auto analyse = [&] {
      check_depth(frame);
      visitor_.analyse(frame);
    };
    const bool has_worked = attempt(frame.input, place, analyse, /*file_error_is_fatal=*/true);
    if (has_worked) visitor_.record(frame);
    return has_worked;
  }

  std::optional<int> bits_;
  const system::StopFlag& interrupted_;
  const MediaVisitor& visitor_;
  bool has_started_ = false;
  bool has_met_deep_image_ = false;
};

}  // namespace

void walk_media(const MediaInputs& inputs, std::optional<int> bits,
                const system::StopFlag& interrupted, const MediaVisitor& visitor) {
  for (const auto& [folder, reason] : inputs.unlisted) visitor.fail(folder, reason);
  const std::vector<MediaInput>& all = inputs.all;
  const ProgressBar progress(all.size() > 1 ? all.size() : 0);
  Walk walk(bits, interrupted, visitor);
  std::deque<std::future<Picture>> ahead;
  for (std::size_t i = 0; i < all.size() && !interrupted; ++i) {
    while (ahead.size() < std::min(photos_decoded_ahead, all.size() - i))
      ahead.push_back(start_decoding(all[i + ahead.size()], bits, visitor.passes_pixels_on));
    progress.show(i, all[i].name);
    if (all[i].is_video) {
      walk.take_video(all[i], [&](const std::string& place) { progress.show(i, place); });
    } else {
      walk.take_photo(all[i], ahead.front());
    }
    ahead.pop_front();
  }
  if (bits && !walk.has_met_deep_image() && std::ranges::none_of(all, &MediaInput::is_video)) {
    note("--bits has no effect: the photos are 8-bit");
  }
}

}  // namespace bifovea::cli
