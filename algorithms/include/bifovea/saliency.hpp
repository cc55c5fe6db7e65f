// Where people will look in a picture. docs/guide/saliency.md has the details.
//
//     Saliency saliency(device, photo.size());
//     HostImage<std::uint8_t> map = saliency.run(queue, photo);
//     std::vector<Fixation> path = saliency.fixations(queue, 5);
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <bifovea/faces.hpp>
#include <bifovea/runtime.hpp>

namespace bifovea {

enum class SaliencyModel {
  tuned,   ///< The same architecture, with the choices that predict fixations best.
  itti98,  ///< Itti, Koch and Niebur's model as published.
};

enum class SaliencyChannel { intensity, colour, orientation, corners, flicker, faces };

/// Each is 0, which leaves the channel out, or from 0.001 to 1000; 1 is the model's own balance.
struct ChannelWeights {
  float intensity = 1;
  float colour = 1;
  float orientation = 1;
  std::optional<float> corners = {};  ///< By default 1 for `tuned`, and 0 for `itti98`.
  float flicker = 0;                  ///< Change since the frame before.
  float faces = 0;                    ///< The faces that are passed to `run`.
};

struct SaliencyParameters {
  SaliencyModel model = SaliencyModel::tuned;
  ChannelWeights weights = {};
  float centre_prior = 0;  ///< From 0 to 1: how much the map is weighted toward the centre.
  int iterative_rounds =
      0;  ///< With 1 to 10, maps are normalised iteratively, which leaves few peaks.

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;
  [[nodiscard]] float weight_of(SaliencyChannel channel) const;
};

struct Fixation {
  int x = 0;
  int y = 0;
  friend bool operator==(Fixation, Fixation) = default;
};

/// Maps have the photo's size, with the most salient place at 255. A flat picture's is all 0.
class Saliency {
 public:
  Saliency(const Device& device, Size size, const SaliencyParameters& parameters = {});
  Saliency(Saliency&& other) noexcept;
  Saliency& operator=(Saliency&& other) noexcept;
  ~Saliency();

  /// Enqueues the work, and returns at once. With flicker, each photo is a video's next frame.
  /// A run with neither flicker nor faces can be recorded.
  void run(Queue& queue, const Image<Rgb>& photo, const Image<std::uint8_t>& map,
           std::span<const Face> faces = {});
  void run(Queue& queue, const Image<std::uint8_t>& grey, const Image<std::uint8_t>& map,
           std::span<const Face> faces = {});
  /// These upload, run, wait and download. The first call allocates the images for that.
  HostImage<std::uint8_t> run(Queue& queue, HostView<const Rgb> photo,
                              std::span<const Face> faces = {});
  HostImage<std::uint8_t> run(Queue& queue, HostView<const std::uint8_t> grey,
                              std::span<const Face> faces = {});

  /// The next photo has no frame before it, and so no flicker.
  void restart();

  /// The last frame's state, against which flicker is measured. It is the same on every device.
  [[nodiscard]] std::string save(Queue& queue);
  /// Restores the state that save() returned. If that does not match this object, it throws a
  /// FileError and changes nothing.
  void load(Queue& queue, std::string_view saved);

  /// Waits, and returns the last run's fixations in order: `count`, from 0 to 1000, or fewer if
  /// nothing salient is left.
  std::vector<Fixation> fixations(Queue& queue, int count);

  /// The last run's conspicuity map of a channel whose weight is not 0.
  void conspicuity(Queue& queue, SaliencyChannel channel, const Image<std::uint8_t>& map);
  HostImage<std::uint8_t> conspicuity(Queue& queue, SaliencyChannel channel);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The largest rectangle of this shape, placed to hold the most saliency. Among places within 1%
/// of the best, it takes the one that centres the saliency best.
Rect salient_crop(HostView<const std::uint8_t> map, Size shape);
/// The same, among the places where each face is wholly in or wholly out, or else the fewest are
/// cut.
Rect salient_crop(HostView<const std::uint8_t> map, Size shape, std::span<const Face> faces);

}  // namespace bifovea
