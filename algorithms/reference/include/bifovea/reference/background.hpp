// The background models as plainly as they can be written.
#pragma once

#include <bifovea/background.hpp>
#include <bifovea/reference/imaging.hpp>
#include <bifovea/tracks.hpp>

namespace bifovea::reference {

/// A frame's samples, row by row, with a pixel's channels together.
using Samples = std::vector<int>;

class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  virtual Grey run(const Samples& frame) = 0;
  [[nodiscard]] virtual Samples background() const = 0;
};

std::unique_ptr<Model> make_model(FrameFormat format, const AdaptiveParameters& parameters);
std::unique_ptr<Model> make_model(FrameFormat format, const Mog2Parameters& parameters);
std::unique_ptr<Model> make_model(FrameFormat format, const GmmParameters& parameters);

/// Of the pixels that are set in the mask.
HostImage<Foreground::Cell> foreground(FrameFormat format, const Samples& frame, const Grey& mask);

}  // namespace bifovea::reference
