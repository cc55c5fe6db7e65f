#pragma once

#include "saliency/arena.hpp"

namespace bifovea::saliency {

/// Starts a run: fills level 0 of the pyramids from a photo, and clears the statistics.
class Intake {
 public:
  Intake(const Device& device, const Plan& plan);

  /// `photo` has `channels` bytes for each pixel.
  void run(Queue& queue, const detail::Region& photo, int channels, const Arena& arena);
  void forget_previous() { has_previous_ = false; }

  /// The frame that flicker is measured against, as bytes. Empty if there is none.
  [[nodiscard]] std::string previous(Queue& queue) const;
  void set_previous(Queue& queue, std::string_view bytes);
  [[nodiscard]] std::size_t previous_bytes() const {
    return has_flicker_ ? previous_.region().row_bytes : 0;
  }

 private:
  Size working_;
  bool uses_hue_;
  bool has_flicker_;
  bool has_previous_ = false;
  Program program_;
  Kernel forget_, find_brightest_, take_;
  Buffer<std::uint32_t> brightest_;
  Buffer<float> previous_;
};

}  // namespace bifovea::saliency
