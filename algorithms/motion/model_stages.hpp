#pragma once

#include <bifovea/motion.hpp>
#include <vector>

#include "imaging/bit_mask.hpp"

namespace bifovea::motion {

/// What a model's launches depend on, as it stands when they run. Recordings share it.
struct Progress {
  BackgroundParameters parameters;
  std::int64_t seen = 0;  ///< The frames before this one.
};
using SharedProgress = std::shared_ptr<const Progress>;

/// What follows a model's mask. It is enqueued before the rest of the learning, which the device
/// then does while the host uses the objects.
struct Sequel {
  /// For the adaptive model, which cleans its mask anyway: a place for a copy of the result.
  const imaging::BitMask* clean = nullptr;
  std::function<void()> enqueue = [] {};

  /// As model.run().
  void follow(BackgroundModel& model, Queue& queue, const Frame& frame,
              const Image<std::uint8_t>& mask) const;
};

/// The launches of one kind of model. BackgroundModel has checked the images and the parameters.
class ModelStages {
 public:
  ModelStages() = default;
  ModelStages(const ModelStages&) = delete;
  ModelStages& operator=(const ModelStages&) = delete;
  virtual ~ModelStages() = default;

  /// All that the model has learnt. It starts as zeros, and its layout is that of saved states.
  [[nodiscard]] virtual std::vector<Buffer<std::uint32_t>> state() const = 0;

  virtual void run(Queue& queue, const SharedProgress& progress, const Frame& frame,
                   const Image<std::uint8_t>& mask, const Sequel& sequel) const = 0;
  virtual void draw_background(Queue& queue, const SharedProgress& progress,
                               const Frame& image) const = 0;
};

std::unique_ptr<ModelStages> make_stages(const Device& device, FrameFormat format,
                                         const AdaptiveParameters& parameters);
std::unique_ptr<ModelStages> make_stages(const Device& device, FrameFormat format,
                                         const Mog2Parameters& parameters);
std::unique_ptr<ModelStages> make_stages(const Device& device, FrameFormat format,
                                         const GmmParameters& parameters);

/// What kernels_cl/motion/frame.h needs, and the group size.
Defines frame_defines(FrameFormat format);

}  // namespace bifovea::motion
