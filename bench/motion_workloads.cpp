// Each runs the clip once, and times its second half. Frames are made ready a batch at a time, so
// that a small GPU holds them.
#include "bench/motion_workloads.hpp"

#include <bifovea/motion.hpp>

#include "bench/motion_clip.hpp"
#include "runtime/stopwatch.hpp"

namespace bifovea::bench {
namespace {

constexpr int batch_frames = 50;
constexpr int first_timed = clip_frames / 2;
constexpr Size full_hd{1920, 1080};

/// The milliseconds that `call` takes on each timed frame, which is already on the device.
std::vector<double> time_frames(Queue& queue, const Clip& clip, Size size,
                                const std::function<void(const Image<Rgb>&)>& call) {
  std::vector<Image<Rgb>> batch;
  while (batch.size() < batch_frames) batch.emplace_back(queue.device(), size);
  HostImage<Rgb> scaled(size);
  std::vector<double> times;
  for (int first = 0; first < clip_frames; first += batch_frames) {
    for (int i = 0; i < batch_frames; ++i) {
      scale_into(clip[first + i], scaled);
      queue.upload(scaled, batch[i]);
    }
    for (const Image<Rgb>& frame : batch) {
      const detail::Stopwatch watch;
      call(frame);
      if (first >= first_timed) times.push_back(watch.milliseconds());
    }
  }
  return times;
}

Outcome time_model(Queue& queue, const Clip& clip, Size size,
                   const BackgroundParameters& parameters) {
  BackgroundModel model(queue.device(), {size}, parameters);
  const Image<std::uint8_t> mask(queue.device(), size);
  const auto times = time_frames(queue, clip, size, [&](const Image<Rgb>& frame) {
    model.run(queue, frame, mask);
    queue.finish();
  });
  return {summarise(times), image_checksum(queue.download(mask))};
}

Outcome time_detector(Queue& queue, const Clip& clip, Size size,
                      const BackgroundParameters& parameters) {
  MotionDetector detector(queue.device(), {size}, {parameters});
  std::vector<std::vector<Component>> found;
  found.reserve(clip_frames);
  const auto times = time_frames(queue, clip, size, [&](const Image<Rgb>& frame) {
    found.push_back(detector.run(queue, frame));
  });
  std::string checksums;
  for (const auto& objects : found) checksums += components_checksum(objects);
  return {summarise(times), detail::checksum(checksums)};
}

/// The total time over the frames, so every figure is that mean.
Outcome time_stream(Queue& queue, const Clip& clip, Size size,
                    const BackgroundParameters& parameters) {
  MotionStream stream(queue.device(), {size}, {parameters});
  std::vector<PinnedImage<Rgb>> batch;
  while (batch.size() < batch_frames) batch.emplace_back(queue.device(), size);
  std::vector<std::vector<Component>> found;
  double total = 0;
  for (int first = 0; first < clip_frames; first += batch_frames) {
    for (int i = 0; i < batch_frames; ++i) scale_into(clip[first + i], batch[i].view());
    const detail::Stopwatch watch;
    for (const PinnedImage<Rgb>& frame : batch) {
      if (stream.pending() == MotionStream::depth) found.push_back(stream.collect().objects);
      stream.submit(frame);
    }
    while (stream.pending() > 0) found.push_back(stream.collect().objects);
    if (first >= first_timed) total += watch.milliseconds();
  }
  std::string checksums;
  for (const auto& objects : found) checksums += components_checksum(objects);
  const double mean = total / (clip_frames - first_timed);
  return {{mean, mean, mean, clip_frames - first_timed}, detail::checksum(checksums)};
}

Workload workload(const char* name, Size size, const BackgroundParameters& parameters,
                  Outcome (*time)(Queue&, const Clip&, Size, const BackgroundParameters&)) {
  return {name, {clip_files}, [=](const DataFolder& data) -> Job {
            return [=, clip = load_clip(data)](Queue& queue, int /*runs*/) {
              return time(queue, clip, size, parameters);
            };
          }};
}

}  // namespace

std::vector<Workload> motion_workloads() {
  return {workload("mog2-1080p", full_hd, Mog2Parameters{}, time_model),
          workload("motion-1080p", full_hd, Mog2Parameters{}, time_detector),
          workload("motion-stream-1080p", full_hd, Mog2Parameters{}, time_stream),
          workload("motion-adaptive-1080p", full_hd, AdaptiveParameters{}, time_detector),
          workload("motion-gmm-240p", {320, 240}, GmmParameters{}, time_detector),
          workload("motion-240p", {320, 240}, Mog2Parameters{}, time_detector)};
}

}  // namespace bifovea::bench
