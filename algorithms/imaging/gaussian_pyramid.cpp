#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/smoothing.hpp>

#include "imaging/pyramid_stage.hpp"

namespace bifovea {

struct GaussianPyramid::State {
  imaging::PyramidLayout layout;
  imaging::PyramidStage stage;
  Buffer<float> memory;
  detail::QueueTurns turns = {};
};

GaussianPyramid::GaussianPyramid(const Device& device, Size size, int levels, Sampling sampling) {
  detail::require_range("the number of levels", levels, 1, 16);
  const imaging::PyramidLayout layout{detail::checked_image_size(size), levels, 1,
                                      sampling == centred};
  state_ = std::make_unique<State>(State{layout, {device, layout}, {device, layout.floats()}});
}

GaussianPyramid::GaussianPyramid(GaussianPyramid&& other) noexcept = default;
GaussianPyramid& GaussianPyramid::operator=(GaussianPyramid&& other) noexcept = default;
GaussianPyramid::~GaussianPyramid() = default;

void GaussianPyramid::run(Queue& queue, const Image<float>& image) const {
  detail::require_size("the image", image.size(), state_->layout.base);
  const auto turn = state_->turns.take(queue);
  queue.copy(image, level(0));
  state_->stage.run(queue, state_->memory);
}

void GaussianPyramid::run(Queue& queue, const Image<std::uint8_t>& image) const {
  detail::require_size("the image", image.size(), state_->layout.base);
  const auto turn = state_->turns.take(queue);
  state_->stage.fill_base(queue, image, state_->memory);
  state_->stage.run(queue, state_->memory);
}

Image<float> GaussianPyramid::level(int number) const {
  const imaging::PyramidLayout& layout = state_->layout;
  detail::require_range("the level", number, 0, layout.levels - 1);
  return imaging::image_within(state_->memory, layout.offset(number), layout.size(number));
}

}  // namespace bifovea
