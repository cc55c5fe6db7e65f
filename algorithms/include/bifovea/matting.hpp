// Soft outlines, for hair, fur and blur. docs/guide/matting.md has the details.
//
//     Matter matter(device, photo.size());
//     matter.run(queue, photo, trimap, alpha);
//     matter.write_foreground(queue, rgba);
#pragma once

#include <bifovea/graphcut.hpp>

namespace bifovea {

/// A trimap is 0 on the background and 255 on the object. Any other value is unknown.
class Matter {
 public:
  Matter(const Device& device, Size size);
  Matter(Matter&& other) noexcept;
  Matter& operator=(Matter&& other) noexcept;
  ~Matter();

  /// Finds how much of each pixel the object covers, from 0 to 1. It waits for the solve, and
  /// leaves `alpha` enqueued. It throws a ParameterError if some pixels are unknown and the trimap
  /// lacks object or background. `resume` has no effect, and `progress` is called with the solver's
  /// iterations so far.
  void run(Queue& queue, const Image<Rgb>& photo, const Image<std::uint8_t>& trimap,
           const Image<float>& alpha, const SolveOptions& options = {});

  /// Enqueues the last run's object as uint8 red, green, blue and alpha. The background's share is
  /// taken out of the colours, so it will not fringe a new background.
  void write_foreground(Queue& queue, const DeviceArray& rgba) const;

  /// Enqueues a trimap for a mask in which all but 0 is object: whatever lies within `radius`
  /// pixels of the other side is unknown. A thin part keeps its middle. The last run is forgotten.
  void write_trimap(Queue& queue, const Image<std::uint8_t>& mask, int radius,
                    const Image<std::uint8_t>& trimap);
  /// A radius that suits a cut-out's mask in a photo of this size.
  static int usual_radius(Size size);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
