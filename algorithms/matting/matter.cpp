#include <cmath>

#include "matting/alpha_solver.hpp"
#include "matting/sample_finder.hpp"

namespace bifovea {

struct Matter::State {
  State(const Device& device, Size size)
      : canvas(device, size), samples(device, size), solver(device) {}

  matting::Canvas canvas;
  matting::SampleFinder samples;
  matting::AlphaSolver solver;
  bool has_result = false;
};

Matter::Matter(const Device& device, Size size) {
  constexpr std::size_t bytes_for_each_pixel = 36;
  device.require_memory(detail::checked_image_size(size).area() * bytes_for_each_pixel,
                        detail::concat("a matte of ", size));
  state_ = std::make_unique<State>(device, size);
}

Matter::Matter(Matter&& other) noexcept = default;
Matter& Matter::operator=(Matter&& other) noexcept = default;
Matter::~Matter() = default;

void Matter::run(Queue& queue, const Image<Rgb>& photo, const Image<std::uint8_t>& trimap,
                 const Image<float>& alpha, const SolveOptions& options) {
  auto& [canvas, samples, solver, has_result] = *state_;
  detail::require_size("the photo", photo.size(), canvas.size);
  detail::require_size("the trimap", trimap.size(), canvas.size);
  detail::require_size("the image of alphas", alpha.size(), canvas.size);
  has_result = false;
  samples.fill(queue, photo, trimap, canvas);
  if (canvas.census.unknown > 0) {
    constexpr std::array lacking{"0 and no 255", "255", "0"};
    if (canvas.census.kinds < lacking.size()) {
      throw ParameterError(detail::concat(
          "a trimap is 0 on the background and 255 on the object, but this one has no ",
          lacking.at(canvas.census.kinds)));
    }
    solver.make_room(queue.device(), canvas);
    solver.solve(queue, canvas, samples.find(queue, canvas), options);
  }
  solver.write(queue, canvas, alpha);
  has_result = true;
}

void Matter::write_foreground(Queue& queue, const DeviceArray& rgba) const {
  if (!state_->has_result) throw ParameterError("there is no foreground before a run");
  detail::require_shape("the foreground", rgba.shape(),
                        {{ElementType::u8, 4}, state_->canvas.size});
  state_->samples.write_foreground(queue, state_->canvas, rgba);
}

void Matter::write_trimap(Queue& queue, const Image<std::uint8_t>& mask, int radius,
                          const Image<std::uint8_t>& trimap) {
  detail::require_size("the mask", mask.size(), state_->canvas.size);
  detail::require_size("the trimap", trimap.size(), state_->canvas.size);
  detail::require_range("the radius", radius, 0, 4096);
  state_->has_result = false;
  state_->samples.write_trimap(queue, state_->canvas, mask, radius, trimap);
}

int Matter::usual_radius(Size size) {
  return std::max(static_cast<int>(std::sqrt(size.area())) / 100, 3);
}

}  // namespace bifovea
