#include "python/core/staging.hpp"

#include <bifovea/internal/red_blue_swap.hpp>

#include "python/core/copy_helpers.hpp"

namespace bifovea::python {

struct Staging::State {
  detail::SharedRegion& staged_for(const Device& device, const Array& array) {
    if (!staged || shape != array.shape()) {
      staged.reset();
      shape = array.shape();
      staged.emplace(device, array.size, array.form.bytes());
    }
    return *staged;
  }

  std::optional<detail::SharedRegion> staged;
  ArrayShape shape;
  std::optional<imaging::RedBlueSwap> swap;
};

Staging::Staging() : state_(std::make_unique<State>()) {}
Staging::~Staging() = default;

detail::Region Staging::upload(Queue& queue, const Array& array) {
  detail::SharedRegion& staged = state_->staged_for(queue.device(), array);
  staged.write(queue,
               [&](const detail::HostRegion& rows) { copy_rows_with_help(array.rows(), rows); });
  return staged.region();
}

detail::Region Staging::target(const Device& device, const Array& array) {
  return state_->staged_for(device, array).region();
}

void Staging::download(Queue& queue, const Array& array) {
  state_->staged->read(
      queue, [&](const detail::HostRegion& rows) { copy_rows_with_help(rows, array.rows()); });
}

detail::Region Staging::swap_red_and_blue(Queue& queue, const detail::Region& pixels,
                                          const Array& array) {
  const FrameFormat format{array.size, 3, 8 * bytes_in(array.form.element)};
  std::optional<imaging::RedBlueSwap>& swap = state_->swap;
  if (!swap || swap->format() != format) swap.emplace(queue.device(), format);
  return swap->run(queue, pixels);
}

}  // namespace bifovea::python
