// Each runs its clip once, and times the second half. Frames are made ready a batch at a time, so
// that a small GPU holds them.
#include <bifovea/bench/catalogue.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/reference/background.hpp>

#include <bifovea/bench/motion_clip.hpp>

namespace bifovea::bench {
namespace {

constexpr int short_clip_frames = 2 * least_runs;
constexpr int largest_batch = 50;
constexpr Size full_hd{1920, 1080};
constexpr Size quarter_vga{320, 240};

struct Video {
  Video(Clip frames, Size scaled_to, const BackgroundParameters& parameters)
      : clip(std::move(frames)), size(scaled_to), model(parameters), first_frame(size) {
    scale_into(clip.front(), first_frame);
  }

  [[nodiscard]] int frames() const { return static_cast<int>(clip.size()); }
  [[nodiscard]] int batch() const { return std::min(frames() / 2, largest_batch); }

  Clip clip;
  Size size;
  BackgroundParameters model;
  HostImage<Rgb> first_frame;
};

enum class Result { masks, objects, observations };

using SharedVideo = std::shared_ptr<const Video>;
using ObjectLists = std::vector<std::vector<Component>>;

std::string lists_checksum(const ObjectLists& lists) {
  std::string checksums;
  for (const auto& objects : lists) checksums += components_checksum(objects);
  return detail::checksum(checksums);
}

std::string observations_checksum(const ObjectLists& lists,
                                  const HostImage<Foreground::Cell>& cells) {
  return detail::checksum(lists_checksum(lists) + image_checksum(cells));
}

/// Goes back and forth through the last batch, so that motion stays smooth after the clip's end.
class Shuttle {
 public:
  template <class Frame>
  const Frame& next(const std::vector<Frame>& batch) {
    const std::size_t last = batch.size() - 1;
    const std::size_t place = ++steps_ % (2 * last);
    return batch[place < last ? last - place : place - last];
  }

 private:
  std::size_t steps_ = 0;
};

/// One frame at a time.
class ClipTrial : public Trial {
 public:
  explicit ClipTrial(SharedVideo video) : video_(std::move(video)) {}

  void run_from_host(Queue& queue) override { take_from_host(queue, video_->first_frame); }

  void upload(Queue& queue) override {
    while (std::ssize(batch_) < video_->batch()) batch_.emplace_back(queue.device(), video_->size);
  }

  void run(Queue& queue) override { take(queue, shuttle_.next(batch_)); }
  void run_through(Queue& queue) override { time(queue, {}); }

  Times time(Queue& queue, const Method& /*method*/) override {
    HostImage<Rgb> scaled(video_->size);
    std::vector<double> times;
    for (int first = 0; first < video_->frames(); first += video_->batch()) {
      for (int i = 0; i < video_->batch(); ++i) {
        scale_into(video_->clip[first + i], scaled);
        queue.upload(scaled, batch_[i]);
      }
      for (const Image<Rgb>& frame : batch_) {
        const detail::Stopwatch watch;
        take(queue, frame);
        if (first >= video_->frames() / 2) times.push_back(watch.milliseconds());
      }
    }
    return summarise(times);
  }

  Times time_with_transfers(Queue& queue, const Method& method) override {
    HostImage<Rgb> frame(video_->size);
    const auto time_next = [&] {
      queue.download(shuttle_.next(batch_), frame.view());
      const detail::Stopwatch watch;
      take_from_host(queue, frame);
      return watch.milliseconds();
    };
    time_next();  // It allocates.
    std::vector<double> times;
    for (const detail::Stopwatch all;
         !method.is_met(static_cast<int>(times.size()), all.milliseconds());) {
      times.push_back(time_next());
    }
    return summarise(times);
  }

 private:
  virtual void take(Queue& queue, const Image<Rgb>& frame) = 0;
  virtual void take_from_host(Queue& queue, const HostImage<Rgb>& frame) = 0;

  SharedVideo video_;
  std::vector<Image<Rgb>> batch_;
  Shuttle shuttle_;
};

/// The background model alone. The checksum is that of the last mask.
class ModelTrial final : public ClipTrial {
 public:
  static constexpr Result result = Result::masks;

  ModelTrial(const Device& device, const SharedVideo& video)
      : ClipTrial(video), model_(device, {video->size}, video->model), mask_(device, video->size) {}

  std::string checksum(Queue& queue) override { return image_checksum(queue.download(mask_)); }

 private:
  void take(Queue& queue, const Image<Rgb>& frame) override {
    model_.run(queue, frame, mask_);
    queue.finish();
  }
  void take_from_host(Queue& queue, const HostImage<Rgb>& frame) override {
    model_.run(queue, frame.view());
  }

  BackgroundModel model_;
  Image<std::uint8_t> mask_;
};

class DetectorTrial final : public ClipTrial {
 public:
  static constexpr Result result = Result::objects;

  DetectorTrial(const Device& device, const SharedVideo& video)
      : ClipTrial(video),
        detector_(device, {video->size}, {video->model}),
        frames_(video->frames()) {
    found_.reserve(frames_);
  }

  std::string checksum(Queue& /*queue*/) override { return lists_checksum(found_); }

 private:
  void take(Queue& queue, const Image<Rgb>& frame) override {
    std::vector<Component> objects = detector_.run(queue, frame);
    if (std::ssize(found_) < frames_) found_.push_back(std::move(objects));
  }
  void take_from_host(Queue& queue, const HostImage<Rgb>& frame) override {
    detector_.run(queue, frame.view());
  }

  MotionDetector detector_;
  int frames_;
  ObjectLists found_;
};

/// The checksum is that of the objects, and of the last frame's foreground.
class TrackerTrial final : public ClipTrial {
 public:
  static constexpr Result result = Result::observations;

  TrackerTrial(const Device& device, const SharedVideo& video)
      : ClipTrial(video),
        detector_(device, {video->size}, {video->model}),
        frames_(video->frames()) {
    found_.reserve(frames_);
  }

  std::string checksum(Queue& /*queue*/) override {
    return observations_checksum(found_, HostImage<Foreground::Cell>(last_.value().cells));
  }

 private:
  void take(Queue& queue, const Image<Rgb>& frame) override {
    Observation seen = detector_.observe(queue, frame);
    tracker_.update(seen);
    last_ = seen.foreground;
    if (std::ssize(found_) < frames_) found_.push_back(std::move(seen.objects));
  }
  void take_from_host(Queue& queue, const HostImage<Rgb>& frame) override {
    tracker_.update(detector_.observe(queue, frame.view()));
  }

  MotionDetector detector_;
  Tracker tracker_;
  int frames_;
  ObjectLists found_;
  std::optional<Foreground> last_;
};

/// Its frames always come from the host. Every time is the total over the frames' number.
class StreamTrial final : public Trial {
 public:
  static constexpr Result result = Result::objects;

  StreamTrial(const Device& device, SharedVideo video)
      : video_(std::move(video)), stream_(device, {video_->size}, {video_->model}) {}

  void run_from_host(Queue& queue) override {
    const PinnedImage<Rgb> frame(queue.device(), video_->size);
    for (int y = 0; y < video_->size.height; ++y) {
      std::copy_n(&video_->first_frame(0, y), video_->size.width, frame.view().row(y));
    }
    stream_.submit(frame);
    stream_.collect();
  }

  void upload(Queue& queue) override {
    while (std::ssize(batch_) < video_->batch()) batch_.emplace_back(queue.device(), video_->size);
  }

  void run(Queue& queue) override {
    std::swap(stream_.queue(), queue);  // So that the caller's queue can time the kernels.
    ObjectLists found;
    for (int i = 0; i < frames_per_run(); ++i) submit(shuttle_.next(batch_), found);
    drain(found);
    std::swap(stream_.queue(), queue);
  }

  [[nodiscard]] int frames_per_run() const override { return 4 * MotionStream::depth; }
  void run_through(Queue& queue) override { time(queue, {}); }

  Times time(Queue& /*queue*/, const Method& /*method*/) override {
    const int timed = video_->frames() / 2;
    double mean = 0;
    for (int first = 0; first < video_->frames(); first += video_->batch()) {
      for (int i = 0; i < video_->batch(); ++i) {
        scale_into(video_->clip[first + i], batch_[i].view());
      }
      const detail::Stopwatch watch;
      for (const PinnedImage<Rgb>& frame : batch_) submit(frame, found_);
      drain(found_);
      if (first >= timed) mean += watch.milliseconds() / timed;
    }
    times_ = {mean, mean, mean, timed};
    return times_;
  }

  Times time_with_transfers(Queue& /*queue*/, const Method& /*method*/) override { return times_; }
  std::string checksum(Queue& /*queue*/) override { return lists_checksum(found_); }

 private:
  void submit(const PinnedImage<Rgb>& frame, ObjectLists& found) {
    if (stream_.pending() == MotionStream::depth) found.push_back(stream_.collect().objects);
    stream_.submit(frame);
  }
  void drain(ObjectLists& found) {
    while (stream_.pending() > 0) found.push_back(stream_.collect().objects);
  }

  SharedVideo video_;
  MotionStream stream_;
  std::vector<PinnedImage<Rgb>> batch_;
  Shuttle shuttle_;
  ObjectLists found_;
  Times times_;
};

ReferenceRun run_reference(const Video& video, Result result) {
  const auto model = std::visit(
      [&](const auto& parameters) { return reference::make_model({video.size}, parameters); },
      video.model);
  HostImage<Rgb> scaled(video.size);
  reference::Grey mask(video.size);
  ObjectLists found;
  std::optional<HostImage<Foreground::Cell>> cells;
  std::vector<double> times;
  for (const HostImage<Rgb>& frame : video.clip) {
    scale_into(frame, scaled);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(scaled.data());
    const reference::Samples samples(bytes, bytes + 3 * video.size.area());
    const detail::Stopwatch watch;
    mask = model->run(samples);
    if (result != Result::masks) {
      const auto clean = reference::clean(mask, default_clean_up(video.model), 255);
      found.push_back(reference::label(clean, {}).components);
      if (result == Result::observations)
        cells = reference::foreground({video.size}, samples, clean);
    }
    times.push_back(watch.milliseconds());
  }
  times.erase(times.begin(), times.begin() + video.frames() / 2);
  return {summarise(times).median_ms, cells ? observations_checksum(found, *cells)
                                      : result == Result::objects ? lists_checksum(found)
                                                                  : image_checksum(mask)};
}

SharedArray shared_frames(const SharedVideo& video, bool is_the_usual_clip) {
  const auto write = [=](const ByteSink& sink) {
    HostImage<Rgb> scaled(video->size);
    for (const HostImage<Rgb>& frame : video->clip) {
      scale_into(frame, scaled);
      sink(bytes_of(scaled.pixels()));
    }
  };
  return {{pixel_type_of<Rgb>(), video->size, video->frames()},
          write,
          is_the_usual_clip ? detail::concat("clip-", video->size, '-', video->frames()) : ""};
}

/// Always rendered, since vtest never has so many.
Clip crowded_clip(const DataFolder& /*data*/, int frames) {
  constexpr int walkers = 20;
  Clip clip;
  for (int number = 0; number < frames; ++number)
    clip.push_back(render_clip_frame(number, walkers));
  return clip;
}

template <class Made>
Workload workload(const char* name, Size size, const BackgroundParameters& model,
                  int frames = clip_frames, Clip (*clip_of)(const DataFolder&, int) = load_clip) {
  const auto load = [=](const DataFolder& data) -> Job {
    const auto video = std::make_shared<const Video>(clip_of(data, frames), size, model);
    return {[=](const Device& device) { return std::make_unique<Made>(device, video); },
            [=] { return run_reference(*video, Made::result); },
            {{shared_frames(video, clip_of == load_clip)}}};
  };
  Workload made{
      .name = name, .size = size, .files = {clip_files}, .load_inputs = load, .frames = frames};
  if (clip_of != load_clip) made.files.clear();
  return made;
}

template <class Made>
Algorithm algorithm(const char* name, const std::vector<Size>& sizes,
                    const BackgroundParameters& model,
                    std::initializer_list<std::pair<const char*, Size>> named) {
  Algorithm made{name, Made::result == Result::masks ? 4 : 3, sizes,
                 [=](Size size) { return workload<Made>("", size, model, short_clip_frames); }};
  for (const auto& [title, size] : named) made.named.push_back(workload<Made>(title, size, model));
  return made;
}

}  // namespace

std::vector<Algorithm> motion_algorithms() {
  const std::vector<Size> sizes(photo_sizes.begin(), photo_sizes.end() - 1);
  const std::vector<Size> smallest{sizes.front()};
  const Mog2Parameters mog2;
  // The difference between its two times is what tracking adds.
  Algorithm tracks = algorithm<TrackerTrial>("motion-tracks", smallest, AdaptiveParameters{}, {});
  tracks.named = {workload<DetectorTrial>("motion-crowd-1080p", full_hd, AdaptiveParameters{},
                                          clip_frames, crowded_clip),
                  workload<TrackerTrial>("motion-tracks-1080p", full_hd, AdaptiveParameters{},
                                         clip_frames, crowded_clip)};
  return {
      algorithm<ModelTrial>("mog2", smallest, mog2, {{"mog2-1080p", full_hd}}),
      algorithm<DetectorTrial>("motion", sizes, mog2,
                               {{"motion-1080p", full_hd}, {"motion-240p", quarter_vga}}),
      algorithm<StreamTrial>("motion-stream", smallest, mog2, {{"motion-stream-1080p", full_hd}}),
      algorithm<DetectorTrial>("motion-adaptive", sizes, AdaptiveParameters{},
                               {{"motion-adaptive-1080p", full_hd}}),
      algorithm<DetectorTrial>("motion-gmm", smallest, GmmParameters{},
                               {{"motion-gmm-240p", quarter_vga}}),
      std::move(tracks)};
}

}  // namespace bifovea::bench
