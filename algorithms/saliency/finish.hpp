#pragma once

#include <bifovea/smoothing.hpp>

#include "saliency/arena.hpp"

namespace bifovea::saliency {

/// From the sum of the channels to the saliency map, and what is read from the maps afterwards.
class Finish {
 public:
  static constexpr int most_fixations = 1000;

  Finish(const Device& device, Size photo, const Plan& plan, const SaliencyParameters& parameters);

  /// Before `shape`, if there is a face channel.
  void paint_faces(Queue& queue, const Arena& arena, std::span<const Face> faces) const;
  void shape(Queue& queue, const Arena& arena) const;
  /// `top_word` is the word of the map's statistics that holds its highest value.
  void enlarge(Queue& queue, const Arena& arena, const Map& map, int top_word,
               const Image<std::uint8_t>& picture) const;
  std::vector<Fixation> attend(Queue& queue, const Arena& arena, int count) const;

 private:
  /// These are as in kernels_cl/saliency/finish.cl.
  struct Axis {
    float scale, shift;
  };
  struct Placement {
    Axis x, y;
  };
  struct Blob {
    float x, y, sharpness_x, sharpness_y;
  };
  struct Shaping {
    Blob centre;
    float centre_prior, per_fade, face_weight;
  };

  [[nodiscard]] Blob blob_on(Rect box, double sigma) const;

  Size photo_;
  Map sum_, faces_, saliency_, spare_;
  Placement placement_{};
  Shaping shaping_{};
  std::optional<SeparableFilter> blur_;
  Program program_;
  Kernel paint_, shape_, enlarge_, attend_;
  Buffer<std::uint32_t> winners_;
};

}  // namespace bifovea::saliency
