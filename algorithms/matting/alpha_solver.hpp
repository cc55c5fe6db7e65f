// The host's side of kernels_cl/matting/solve.cl.
#pragma once

#include "matting/matte_canvas.hpp"

namespace bifovea::matting {

class AlphaSolver {
 public:
  explicit AlphaSolver(const Device& device);

  /// Throws if the device has no room for the rows of the canvas's unknown pixels.
  void make_room(const Device& device, const Canvas& canvas);
  /// Waits until the canvas's alphas are settled.
  void solve(Queue& queue, const Canvas& canvas, const Pairs& pairs,
             const SolveOptions& options) const;
  void write(Queue& queue, const Canvas& canvas, const Image<float>& alpha) const;

 private:
  /// The kernels' structs.
  struct Rows {
    std::array<float, std::size_t{28} * Canvas::tile_side * Canvas::tile_side> values;
  };
  struct Dots {
    std::int64_t residual, direction;
  };

  Program program_;
  Kernel guess_ = program_.kernel("guess_alphas");
  Kernel weigh_ = program_.kernel("weigh_neighbours").with_cost(8000);
  Kernel start_ = program_.kernel("start_descent").with_cost(1000);
  Kernel turn_ = program_.kernel("turn_direction");
  Kernel multiply_ = program_.kernel("multiply_direction").with_cost(600);
  Kernel descend_ = program_.kernel("descend");
  Kernel write_ = program_.kernel("write_alpha");
  Buffer<Rows> rows_;
  Buffer<Dots> dots_;
};

}  // namespace bifovea::matting
