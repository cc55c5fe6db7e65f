// The host's side of kernels_cl/matting/samples.cl.
#pragma once

#include "matting/matte_canvas.hpp"

namespace bifovea::matting {

class SampleFinder {
 public:
  SampleFinder(const Device& device, Size size);

  /// Waits for the canvas's census.
  void fill(Queue& queue, const Image<Rgb>& photo, const Image<std::uint8_t>& trimap,
            Canvas& canvas) const;
  /// After that: a pair of samples for each unknown pixel.
  const Pairs& find(Queue& queue, const Canvas& canvas);
  void write_foreground(Queue& queue, const Canvas& canvas, const DeviceArray& rgba) const;

  void write_trimap(Queue& queue, const Canvas& canvas, const Image<std::uint8_t>& mask, int radius,
                    const Image<std::uint8_t>& trimap);

 private:
  void flood(Queue& queue, const Canvas& canvas, int reach);

  Program program_;
  Kernel fill_ = program_.kernel("fill_canvas_of_matte");
  Kernel flood_ = program_.kernel("flood_nearest").with_cost(400);
  Kernel improve_ = program_.kernel("improve_pairs").with_cost(4000);
  Kernel write_foreground_ = program_.kernel("write_foreground").with_cost(1500);
  Kernel start_from_mask_ = program_.kernel("start_from_mask");
  Kernel write_trimap_ = program_.kernel("write_trimap").with_cost(400);
  Pairs nearest_, pairs_, spare_;
  Buffer<Census> census_;
};

}  // namespace bifovea::matting
