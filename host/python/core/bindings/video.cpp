#include <nanobind/stl/filesystem.h>

#include <bifovea/internal/red_blue_swap.hpp>
#include <utility>

#include "python/core/bindings.hpp"
#include "python/core/pictures.hpp"
#include "python/core/pixels.hpp"
#include "video/feed.hpp"
#include "video/folders.hpp"
#include "video/frame_order.hpp"
#include "video/source_names.hpp"

namespace bifovea::python {
namespace {

/// As bifovea/_video.py drives it: open(), then start(), then next().
class VideoReader {
 public:
  void open(const std::filesystem::path& source, video::FeedOptions options) {
    const std::lock_guard held(turn_);
    options.cancelled = [this, heed_signals = signal_check()] {
      return is_closing_ || heed_signals();
    };
    options.on_note = [this](const std::string& text) { note(text); };
    on_the_host([&] {
      feed_ = std::make_unique<video::Feed>(source.string(), std::move(options));
      feed_->await_opening();
      if (video::kind_of_source(source.string()) == video::SourceKind::folder) remark_on(source);
    });
  }

  void await_first_frame() {
    const std::lock_guard held(turn_);
    on_the_host([&] { feed().await_first_frame(); });
  }

  void start(const Device* device, bool awaits_decoder) {
    const std::lock_guard held(turn_);
    if (device != nullptr) require_same_process();
    feed().start(device != nullptr ? video::FeedTarget{*device, video::Wanted::on_device}
                                   : video::FeedTarget{});
    if (awaits_decoder) on_the_host([&] { feed().await_decoder(); });
  }

  /// The pixels and their time, or None. Only a frame on a device is made BGR here.
  nb::object next(bool bgr) {
    const std::lock_guard held(turn_);
    if (Tracing::is_on()) throw ParameterError("a pipeline cannot read a video; pass it the frame");
    std::optional<video::FedFrame> frame = on_the_host([&] { return feed().next(); });
    if (!frame) return nb::none();
    if (frame->picture) return nb::make_tuple(to_numpy(*frame->picture), frame->time);
    DeviceArray pixels = frame->pixels.value();
    enqueue_on(feed().target().device.value(), [&](Queue& queue) {
      queue.wait_for(frame->ready.value());
      if (!bgr || frame->format.channels != 3) return;
      if (!swap_ || swap_->format() != frame->format) swap_.emplace(queue.device(), frame->format);
      const DeviceArray rgb = std::exchange(pixels, DeviceArray(queue.device(), pixels.shape()));
      swap_->run(queue, rgb.region(), pixels.region());
    });
    return nb::make_tuple(Pixels{pixels}, frame->time);
  }

  nb::dict info() {
    const VideoInfo now = feed_ ? feed_->info() : last_info_;
    nb::dict all;
    all["name"] = texts_of({now.name})[0];
    all["size"] = nb::make_tuple(now.format.size.width, now.format.size.height);
    all["bits"] = now.format.bits;
    all["fps"] = now.rate.per_second();
    all["estimated_frames"] = now.estimated_frames;
    all["is_live"] = now.is_live;
    all["decoder"] = now.decoder;
    all["decoder_reason"] = now.decoder_reason;
    all["dropped_frames"] = now.dropped_frames;
    all["damaged_frames"] = now.damaged_frames;
    all["reconnections"] = now.reconnections;
    return all;
  }

  nb::list take_notes() {
    const std::lock_guard lock(notes_mutex_);
    return texts_of(std::exchange(notes_, {}));
  }

  /// It breaks off another thread's wait for a frame.
  void close() {
    if (is_closing_.exchange(true)) return;
    const std::lock_guard held(turn_);
    if (feed_) last_info_ = feed_->info();
    std::unique_ptr<video::Feed> closing = std::move(feed_);
    on_the_host([&] { closing.reset(); });
  }

  /// In a forked child, where the feed's thread does not exist and cannot be waited for.
  void abandon() {
    std::ignore = feed_.release();
    is_closing_ = true;
  }

 private:
  video::Feed& feed() {
    if (!feed_) throw ParameterError("the video is closed, or was opened in another process");
    return *feed_;
  }

  void note(const std::string& text) {
    constexpr std::size_t most_unread = 100;
    const std::lock_guard lock(notes_mutex_);
    if (notes_.size() < most_unread) notes_.push_back(text);
  }

  void remark_on(const std::filesystem::path& folder) {
    const video::FolderListing listing = video::list_folder(folder);
    for (const auto& [path, reason, is_picture] : listing.passed_over) {
      if (is_picture) note(detail::concat("passing over ", path.string(), " (", reason, ')'));
    }
    if (const auto doubt = video::doubt_about_order(listing.images)) note(*doubt);
  }

  Turn turn_;
  std::atomic<bool> is_closing_{false};
  std::mutex notes_mutex_;
  std::vector<std::string> notes_;
  VideoInfo last_info_;
  std::optional<imaging::RedBlueSwap> swap_;
  std::unique_ptr<video::Feed> feed_;
};

void open_reader(VideoReader& reader, const std::filesystem::path& source, int decode,
                 nb::handle size, std::optional<double> timeout, bool reconnect,
                 std::optional<int> attempts, bool stored, bool drops) {
  reader.open(source, {{static_cast<Decode>(decode), read<std::optional<Size>>(size, "size"),
                        timeout, reconnect, attempts},
                       {.keeps_channels = stored},
                       drops ? video::Dropping::from_the_start : video::Dropping::never});
}

struct Writer {
  Turn turn;
  VideoWriter video;

  void use(const std::function<void(VideoWriter&)>& work) {
    const std::lock_guard held(turn);
    on_the_host([&] { work(video); });
  }
};

}  // namespace

void bind_video(nb::module_& module) {
  nb::class_<VideoReader>(module, "VideoReader")
      .def(nb::init<>())
      .def("open", open_reader, "source"_a, "decode"_a, any("size"), "timeout"_a.none(),
           "reconnect"_a, "attempts"_a.none(), "stored"_a, "drops"_a)
      .def("await_first_frame", &VideoReader::await_first_frame)
      .def("start", &VideoReader::start, "device"_a.none(), "awaits_decoder"_a)
      .def("next", &VideoReader::next)
      .def("info", &VideoReader::info)
      .def("take_notes", &VideoReader::take_notes)
      .def("close", &VideoReader::close)
      .def("abandon", &VideoReader::abandon);
  nb::class_<Writer>(module, "VideoWriter")
      .def("__init__",
           [](Writer* self, const std::filesystem::path& path, int frames, int seconds) {
             new (self) Writer{{}, on_the_host([&] {
                                 return VideoWriter(path, {frames, seconds});
                               })};
           })
      .def(
          "write",
          [](Writer& self, nb::handle frame) {
            self.use([picture = to_picture(frame, "frame")](VideoWriter& video) {
              video.write(picture);
            });
          },
          any("frame"))
      .def("close", [](Writer& self) { self.use(&VideoWriter::close); });
}

}  // namespace bifovea::python
