// The cut-out's colour model, with floats in the order that the kernels use.
#pragma once

#include <array>
#include <bifovea/pixels.hpp>
#include <vector>

namespace bifovea::reference {

float logarithm(float value);
float decay(float value);  ///< e to the power -value.

class ColourMixture {
 public:
  /// Starts from one Gaussian, and halves each until there are eight.
  void grow(const std::vector<Rgb>& colours);
  void update(const std::vector<Rgb>& colours);
  [[nodiscard]] float cost(Rgb colour) const { return match(colour).first; }

  struct Gaussian {
    std::array<float, 3> mean, below, weight;
    float offset;
  };

 private:
  [[nodiscard]] std::pair<float, std::size_t> match(Rgb colour) const;
  void fit(const std::vector<Rgb>& colours, bool split);

  std::vector<Gaussian> gaussians_;
};

}  // namespace bifovea::reference
