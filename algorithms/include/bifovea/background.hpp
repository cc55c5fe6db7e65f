// Background models for a fixed camera. docs/guide/motion.md compares them.
//
//     BackgroundModel model(device, {size, 3}, Mog2Parameters{.history = 200});
//     model.run(queue, frame, mask);  // 0 background, 127 shadow, 255 moving
#pragma once

#include <bifovea/frame.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace bifovea {

/// Keeps recent samples of each pixel, which is background if it matches enough of them. Camera
/// shake and changes of exposure are corrected. It works in 256 levels, which it fits to the range
/// of 16-bit frames.
struct AdaptiveParameters {
  int threshold = 10;       ///< The least change that counts, in grey levels, from 1 to 255.
  int absorb_frames = 600;  ///< The longest that a pixel stays foreground, up to 65000.
  bool shadows = true;      ///< Whether soft shadows are told from objects.
};

/// cv::BackgroundSubtractorMOG2, with its defaults. As there, 16-bit samples are not scaled.
struct Mog2Parameters {
  int history = 500;
  int gaussians = 5;                ///< NMixtures, from 1 to 16.
  float background_threshold = 16;  ///< VarThreshold.
  float ownership_threshold = 9;    ///< VarThresholdGen.
  float background_share = 0.9F;    ///< BackgroundRatio.
  float new_variance = 15;          ///< VarInit.
  float least_variance = 4;         ///< VarMin.
  float most_variance = 75;         ///< VarMax.
  float complexity_prior = 0.05F;   ///< ComplexityReductionThreshold.
  bool shadows = true;
  int shadow_value = 127;
  float shadow_ratio = 0.5F;  ///< ShadowThreshold.
  /// From 0 to 1; by default it follows `history`. At 1 the model starts afresh with each frame.
  std::optional<double> learning_rate = std::nullopt;
};

/// Stauffer and Grimson's mixture. Deviations are in 8-bit grey levels, for each channel.
struct GmmParameters {
  int gaussians = 3;  ///< From 3 to 7.
  float learning_rate = 0.002F;
  float background_weight = 0.2F;  ///< A match that weighs more is background.
  float new_deviation = 10;
  float least_deviation = 4;
};

using BackgroundParameters = std::variant<AdaptiveParameters, Mog2Parameters, GmmParameters>;

/// Throws a ParameterError that names the first parameter out of range.
void validate(const BackgroundParameters& parameters);

/// "adaptive", "mog2" or "gmm".
const char* model_name(const BackgroundParameters& parameters);

namespace motion {
struct Sequel;
}

/// Build it once for a format. Runs on different queues or threads wait for one another. A run may
/// be recorded: each replay then learns one more frame, and follows set_parameters(), reset() and
/// load().
class BackgroundModel {
 public:
  BackgroundModel(const Device& device, FrameFormat format,
                  const BackgroundParameters& parameters = {});
  BackgroundModel(BackgroundModel&& other) noexcept;
  BackgroundModel& operator=(BackgroundModel&& other) noexcept;
  ~BackgroundModel();

  /// Enqueues the work that classifies a frame and learns from it, and returns at once.
  void run(Queue& queue, const Frame& frame, const Image<std::uint8_t>& mask);

  /// Uploads, runs, waits and downloads. The first call allocates the images for that.
  HostImage<std::uint8_t> run(Queue& queue, const HostFrame& frame);

  /// Enqueues a picture of the background, in the frames' format. It is black before any frame.
  void draw_background(Queue& queue, const Frame& image);

  /// For the frames to come. The kind of model and its number of Gaussians cannot change.
  void set_parameters(const BackgroundParameters& parameters);

  /// Forgets every frame.
  void reset();
  [[nodiscard]] std::int64_t frames_seen() const;

  /// All that the model has learnt; the same bytes on every device.
  [[nodiscard]] std::string save(Queue& queue);

  /// Restores the state that save() returned, on any device. Format, kind and number of Gaussians
  /// must be the same. Throws a FileError that says what differs or is damaged, and is then
  /// unchanged.
  void load(Queue& queue, std::string_view saved);

 private:
  friend struct motion::Sequel;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
