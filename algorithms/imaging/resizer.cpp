#include <bifovea/imaging.hpp>
#include <bifovea/internal/host_input.hpp>

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"
#include "imaging/taps.hpp"

namespace bifovea {

struct Resizer::State {
  Size from;
  Size to;
  Kernel resize;
  Buffer<std::uint32_t> taps;
};

Resizer::Resizer(const Device& device, Size from, Size to)
    : state_(std::make_unique<State>(State{
          detail::checked_image_size(from),
          detail::checked_image_size(to),
          Program::built_in(device, "imaging/resize.cl", {{"GROUP_SIZE", tuning::plain_group_size}})
              .kernel("resize_grey"),
          {device, static_cast<std::size_t>(to.width + to.height)}})) {
  std::vector<std::uint32_t> taps;
  imaging::append_taps(taps, from.width, to.width);
  imaging::append_taps(taps, from.height, to.height);
  Queue(device).upload(taps, state_->taps);
}

Resizer::Resizer(Resizer&& other) noexcept = default;
Resizer& Resizer::operator=(Resizer&& other) noexcept = default;
Resizer::~Resizer() = default;

void Resizer::run(Queue& queue, const Image<std::uint8_t>& input,
                  const Image<std::uint8_t>& output) const {
  const State& state = *state_;
  detail::require_size("the input", input.size(), state.from);
  detail::require_size("the output", output.size(), state.to);
  if (detail::overlap(input.region(), output.region())) {
    throw ParameterError("the input and the output of a resizing overlap");
  }
  queue.launch(state.resize, pixel_grid(state.resize, state.to), input, state.taps, state.to.width,
               output);
}

HostImage<std::uint8_t> Resizer::run(Queue& queue, HostView<const std::uint8_t> input) const {
  detail::require_size("the host image", input.size(), state_->from);
  const auto from = detail::lend(queue, input);
  const Image<std::uint8_t> to(queue.device(), state_->to);
  run(queue, from.image(), to);
  return queue.download(to);
}

}  // namespace bifovea
