#include "cli/inputs/media_walk.hpp"

#include <utility>

#include <bifovea/io.hpp>

#include "cli/common/console.hpp"
#include "io/pages.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

bool holds_numbers(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  io::Reader reader(path);
  return io::sniff(reader) == io::Format::tiff && io::open_tiff(reader)->holds_numbers();
}

class Walk {
 public:
  Walk(const MediaOptions& options, LateDevice& device, const system::StopFlag& interrupted,
       const MediaVisitor& visitor)
      : bits_(options.bits), device_(device), interrupted_(interrupted), visitor_(visitor) {}

  [[nodiscard]] std::optional<Picture> decode(const MediaInput& input) const {
    if (input.is_video || (visitor_.passes_pixels_on && holds_numbers(input.path)))
      return std::nullopt;
    Picture picture = read_picture(input.path);
    if (visitor_.passes_pixels_on && picture.channels % 2 == 0)
      note(input.name + " loses its alpha channel, and what is wholly transparent turns grey");
    return io::as_seen(std::move(picture), bits_);
  }

  void take_photo(const MediaInput& input, video::LookAhead& ahead) {
    std::optional<Picture> picture;
    std::optional<HostArray> numbers;
    const auto read = [&] {
      picture = ahead.next();
      if (!picture) numbers = read_array(input.path);
    };
    if (!attempt(input, input.path.string(), read)) return;
    if (numbers) {
      take({.input = input, .picture = {}, .bits = 8, .numbers = &*numbers}, input.path.string());
    } else {
      take({input, *picture, picture->bits > 8 ? bits_.value_or(picture->bits) : 8},
           input.path.string());
    }
  }

  void take_video(const MediaInput& input, const video::FeedOptions& options,
                  const std::function<void(const std::string&)>& show) {
    video::Feed feed(input.path.string(), options);
    if (!read_on(input, "frame 0", [&] { feed.await_first_frame(); })) return;
    start();
    feed.start({device_.queue().device()});
    const FrameRate rate = feed.info().rate;
    for (std::int64_t number = 0; !interrupted_; ++number) {
      const std::string place = concat(input.name, ", frame ", number);
      std::optional<video::FedFrame> frame;
      if (!read_on(input, place, [&] { frame = feed.next(); }) || !frame) break;
      if (!take({input, frame->picture.value(), frame->format.bits, number, rate}, place)) break;
      show(place);
    }
    log.add(feed.info());
    visitor_.end_video();
  }

  [[nodiscard]] bool has_met_deep_image() const { return has_met_deep_image_; }

  VideoLog log;

 private:
  bool read_on(const MediaInput& input, const std::string& place,
               const std::function<void()>& read) {
    try {
      read();
      return true;
    } catch (const Cancelled&) {
      // The command says that it was interrupted.
    } catch (const Error& error) {
      visitor_.fail(input.name, concat(place, ": ", error.what()));
    }
    return false;
  }

  void start() {
    if (!std::exchange(has_started_, true)) device_.start(visitor_.build);
  }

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
    start();
    const auto analyse = [&] {
      check_depth(frame);
      visitor_.analyse(frame);
    };
    const bool has_worked = attempt(frame.input, place, analyse, /*file_error_is_fatal=*/true);
    if (has_worked) visitor_.record(frame);
    return has_worked;
  }

  std::optional<int> bits_;
  LateDevice& device_;
  const system::StopFlag& interrupted_;
  const MediaVisitor& visitor_;
  bool has_started_ = false;
  bool has_met_deep_image_ = false;
};

}  // namespace

VideoLog walk_media(const MediaInputs& inputs, const MediaOptions& options, LateDevice& device,
                    const system::StopFlag& interrupted, const MediaVisitor& visitor) {
  const std::vector<MediaInput>& all = inputs.all;
  std::vector<std::string> videos;
  for (const MediaInput& input : all) {
    if (input.is_video) videos.push_back(input.path.string());
  }
  const video::FeedOptions feeding = options.video.options_for(videos, options.bits, interrupted);
  for (const auto& [folder, reason] : inputs.unlisted) visitor.fail(folder, reason);
  const ProgressBar progress(all.size() > 1 ? all.size() : 0);
  Walk walk(options, device, interrupted, visitor);
  video::LookAhead ahead(all.size(), feeding.threads,
                         [&](std::size_t i) { return walk.decode(all[i]); });
  for (std::size_t i = 0; i < all.size() && !interrupted; ++i) {
    progress.show(i, all[i].name);
    if (all[i].is_video) {
      ahead.next();
      walk.take_video(all[i], feeding, [&](const std::string& place) { progress.show(i, place); });
    } else {
      walk.take_photo(all[i], ahead);
    }
  }
  if (options.bits && !walk.has_met_deep_image() && videos.empty())
    note("--bits has no effect: the photos are 8-bit");
  return std::move(walk.log);
}

}  // namespace bifovea::cli
