#pragma once

#include <bifovea/motion.hpp>

namespace bifovea::motion {

/// The detectors of many cameras, each driven by its own thread at its own pace. Frames that are
/// waiting at the same moment share their launches, and none waits for a frame that has not come.
///
///     Cameras::Seat seat = cameras.take_seat(format);  // In each camera's thread.
///     while (...) objects = seat.run(frame, uploaded);
class Cameras {
  struct Bench;
  struct State;

 public:
  /// One camera's detector. Dropping it frees it for the next camera of that format.
  class Seat {
   public:
    Seat(State& cameras, std::shared_ptr<Bench> bench, std::size_t place)
        : cameras_(&cameras), bench_(std::move(bench)), place_(place) {}
    Seat(Seat&&) noexcept = default;
    Seat& operator=(Seat&&) = delete;
    ~Seat();

    /// The frame is complete once `ready` has passed. Returns when the objects are on the host.
    std::vector<Component> run(const DeviceArray& frame, const Event& ready);
    /// Of the last frame, if the cameras observe.
    [[nodiscard]] Foreground foreground() const;

    /// In place of the parameters' own mask, which they must have.
    void ignore(HostView<const std::uint8_t> mask) const;

    /// As MotionDetector's.
    [[nodiscard]] const Image<std::uint8_t>& raw_mask() const;
    void draw_mask(Queue& queue, const Image<std::uint8_t>& mask) const;
    [[nodiscard]] BackgroundModel& model() const;

   private:
    State* cameras_;
    std::shared_ptr<Bench> bench_;
    std::size_t place_;
  };

  /// `most` cameras run at once.
  Cameras(const Device& device, std::size_t most,
          std::function<MotionParameters(FrameFormat)> parameters, bool observes = false);
  Cameras(const Cameras&) = delete;
  Cameras& operator=(const Cameras&) = delete;
  ~Cameras();

  /// Its model has learnt nothing. Only seats that were built together share launches, so `alike`
  /// says how many cameras are known to need one of this format, this one included.
  Seat take_seat(FrameFormat format, std::size_t alike = 1);

 private:
  std::unique_ptr<State> state_;
};

}  // namespace bifovea::motion
