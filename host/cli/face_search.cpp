#include "host/cli/face_search.hpp"

#include <bifovea/drawing.hpp>
#include <bifovea/io.hpp>
#include <deque>
#include <future>

#include "host/cli/console.hpp"
#include "host/cli/frame_feed.hpp"
#include "host/io/formats.hpp"
#include "host/io/picture_frames.hpp"
#include "host/video/frame_sink.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

/// Decoding a photo takes several times as long as scanning it on a GPU.
constexpr std::size_t photos_decoded_ahead = 4;

HostImage<Rgb> marked(const Picture& picture, int bits, const std::vector<Face>& faces) {
  HostImage<Rgb> drawn = io::to_rgb(picture, bits);
  draw_faces(drawn, faces);
  return drawn;
}

std::future<Picture> start_decoding(const FacesInput& input) {
  if (input.is_video) return {};
  return std::async(std::launch::async, [&input] {
    Picture picture = read_picture(input.path);
    const int channels = picture.channels < 3 ? 1 : 3;
    return io::with_channels(std::move(picture), channels);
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

}  // namespace

std::vector<Face> FaceSearch::find(const Picture& picture, int bits) {
  if (picture.bits == 8) {
    const HostFrame frame = io::frame_view(picture);
    return picture.channels == 1 ? detector_.run(queue_, std::get<0>(frame))
                                 : detector_.run(queue_, std::get<1>(frame));
  }
  if (!std::exchange(has_met_deep_image_, true)) {
    note(concat("deep images are read as ", bits, "-bit, and their top 8 bits are used",
                bits_ || bits < 16 ? "" : " (if a camera fills only the low 12, give --bits 12)"));
  }
  try {
    return detector_.run(queue_, to_grey(picture, bits));
  } catch (const ParameterError& error) {
    throw ParameterError(concat(error.what(), "; raise --bits"));
  }
}

void FaceSearch::search_photo(const FacesInput& input, const std::function<Picture()>& decoded) {
  Picture picture;
  std::vector<Face> faces;
  int bits = 8;
  try {
    picture = decoded();
    if (picture.bits > 8) bits = bits_.value_or(picture.bits);
    faces = find(picture, bits);
  } catch (const FileError& error) {
    return listing_.add_failure(input.name, error.what());
  } catch (const Error& error) {
    return listing_.add_failure(input.name, concat(input.path.string(), ": ", error.what()));
  }
  if (input.overlay) write_png(*input.overlay, marked(picture, bits, faces));
  listing_.add(input.name, std::nullopt, faces);
}

void FaceSearch::search_video(const FacesInput& input, const system::StopFlag& interrupted,
                              const std::function<void(std::int64_t)>& on_frame) {
  OwnStopFlag stop(interrupted);
  std::optional<FrameFeed> feed;
  try {
    feed.emplace(input.path, bits_, stop.flag);
  } catch (const Error& error) {
    return listing_.add_failure(input.name, error.what());
  } catch (const system::Stopped&) {
    return;
  }
  const FrameFormat format = feed->format();
  const auto overlay =
      input.overlay ? video::create_frames(*input.overlay, format.size, feed->rate()) : nullptr;
  const auto fail_at = [&](std::int64_t frame, const std::string& reason) {
    listing_.add_failure(input.name, concat(input.name, ", frame ", frame, ": ", reason));
  };
  std::int64_t number = 0;
  for (; !interrupted; ++number) {
    const auto picture = feed->next();
    if (!picture) {
      if (const auto& failure = feed->failure()) fail_at(number, *failure);
      break;
    }
    std::vector<Face> faces;
    try {
      faces = find(*picture, format.bits);
    } catch (const DeviceError& error) {
      fail_at(number, error.what());
      break;
    }
    if (overlay) overlay->write(number, marked(*picture, format.bits, faces));
    listing_.add(input.name, number, faces);
    on_frame(number);
  }
  if (overlay && number > 0) overlay->finish();
}

void FaceSearch::run(const std::vector<FacesInput>& inputs, const system::StopFlag& interrupted) {
  const ProgressBar progress(inputs.size() > 1 ? inputs.size() : 0);
  std::deque<std::future<Picture>> ahead;
  for (std::size_t i = 0; i < inputs.size() && !interrupted; ++i) {
    while (ahead.size() < std::min(photos_decoded_ahead, inputs.size() - i)) {
      ahead.push_back(start_decoding(inputs[i + ahead.size()]));
    }
    const FacesInput& input = inputs[i];
    progress.show(i, input.name);
    if (input.is_video) {
      search_video(input, interrupted, [&](std::int64_t number) {
        progress.show(i, concat(input.name, ", frame ", number));
      });
    } else {
      search_photo(input, [&] { return ahead.front().get(); });
    }
    ahead.pop_front();
  }
  const bool has_video = std::any_of(inputs.begin(), inputs.end(),
                                     [](const FacesInput& input) { return input.is_video; });
  if (bits_ && !has_met_deep_image_ && !has_video) {
    note("--bits has no effect: the photos are 8-bit");
  }
}

}  // namespace bifovea::cli
