// From frames to moving objects: a background model, a clean-up and labelling, all on the device.
//
//     MotionDetector detector(device, {size, 3}, {.min_area = usual_min_area(size)});
//     std::vector<Component> objects = detector.run(queue, frame);
#pragma once

#include <bifovea/background.hpp>
#include <bifovea/labeling.hpp>
#include <bifovea/morphology.hpp>
#include <bifovea/tracker.hpp>

namespace bifovea {

/// A median and a closing, both 5x5, for the adaptive model; the classic clean-up for the mixtures.
CleanUp default_clean_up(const BackgroundParameters& model);

/// The least area of an object for `bifovea motion`: a 5000th of the frame.
int usual_min_area(Size frame);

struct MotionParameters {
  BackgroundParameters model = AdaptiveParameters{};
  std::optional<CleanUp> clean_up = std::nullopt;  ///< If unset, default_clean_up().
  int min_area = 1;  ///< A smaller object is not listed, but stays in the mask.
  /// A mask of the frames' size. Where it is not 0, the clean mask is 0 and there is no object.
  std::optional<HostImage<std::uint8_t>> ignore = std::nullopt;
};

/// One frame at a time. Objects are 8-connected, in raster order of their first pixels.
class MotionDetector {
 public:
  MotionDetector(const Device& device, FrameFormat format, const MotionParameters& parameters = {});
  MotionDetector(MotionDetector&& other) noexcept;
  MotionDetector& operator=(MotionDetector&& other) noexcept;
  ~MotionDetector();

  /// Returns when the objects are on the host. Nothing else leaves the device.
  std::vector<Component> run(Queue& queue, const Frame& frame);
  /// The first call allocates an image to upload to.
  std::vector<Component> run(Queue& queue, const HostFrame& frame);

  /// As run(), and brings a coarse picture of the objects too, by which a Tracker tells them apart.
  Observation observe(Queue& queue, const Frame& frame);
  Observation observe(Queue& queue, const HostFrame& frame);

  /// The last frame's mask, straight from the model.
  [[nodiscard]] const Image<std::uint8_t>& raw_mask() const;
  /// Enqueues the last frame's clean mask, of 0 and 255.
  void draw_mask(Queue& queue, const Image<std::uint8_t>& mask) const;

  [[nodiscard]] BackgroundModel& model();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Which masks a stream brings to the host.
struct StreamMasks {
  bool clean = false;
  bool raw = false;
};

struct MotionResult {
  std::vector<Component> objects;
  std::optional<HostImage<std::uint8_t>> mask;
  std::optional<HostImage<std::uint8_t>> raw_mask;
};

/// The same results from host frames, with one frame's upload overlapping another's work.
///
///     if (stream.pending() == MotionStream::depth) use(stream.collect());
///     stream.submit(pinned[number++ % MotionStream::depth]);
class MotionStream {
 public:
  static constexpr int depth = 3;

  MotionStream(const Device& device, FrameFormat format, const MotionParameters& parameters = {},
               StreamMasks masks = {});
  MotionStream(MotionStream&& other) noexcept;
  MotionStream& operator=(MotionStream&& other) noexcept;
  ~MotionStream();

  /// Returns at once. Leave the frame alone until it is collected; at most `depth` may be pending.
  /// Where memory is unified, the kernels read it in place.
  void submit(const PinnedFrame& frame);
  /// The same, but a discrete card gets it through a pinned copy. It must live until it is
  /// collected, or the stream is gone.
  void submit(const HostFrame& frame);
  /// Waits for the oldest pending frame.
  MotionResult collect();
  [[nodiscard]] int pending() const;

  /// The model, and the queue to use it on.
  [[nodiscard]] BackgroundModel& model();
  [[nodiscard]] Queue& queue();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
