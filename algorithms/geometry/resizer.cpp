#include <bifovea/imaging.hpp>
#include <bifovea/internal/host_input.hpp>

#include "geometry/strips.hpp"

namespace bifovea {

struct Resizer::State {
  Size from;
  Size to;
  Operation::Launcher launch;
};

Resizer::Resizer(const Device& device, Size from, Size to)
    : state_(std::make_unique<State>(
          State{detail::checked_image_size(from), detail::checked_image_size(to),
                geometry::build_linear_resize(device, {{}, from}, to)})) {}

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
  const DeviceArray from(input), to(output);
  state.launch(queue, {&from, 1}, {&to, 1});
}

HostImage<std::uint8_t> Resizer::run(Queue& queue, HostView<const std::uint8_t> input) const {
  detail::require_size("the host image", input.size(), state_->from);
  const auto from = detail::lend(queue, input);
  const Image<std::uint8_t> to(queue.device(), state_->to);
  run(queue, from.image(), to);
  return queue.download(to);
}

}  // namespace bifovea
