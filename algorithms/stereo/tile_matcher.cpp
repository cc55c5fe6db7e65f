#include <bifovea/stereo.hpp>

#include "stereo/host_pair.hpp"
#include "stereo/tile_stage.hpp"

namespace bifovea {

struct TileMatcher::State {
  Device device;
  Size size;
  Size tiles;
  stereo::TileStage stage;
  std::optional<stereo::HostPair<std::uint16_t>> host;
};

TileMatcher::TileMatcher(const Device& device, Size size, const TileMatchParameters& parameters) {
  parameters.validate();
  const Size tile = parameters.tile;
  if (tile.width > detail::checked_image_size(size).width || tile.height > size.height) {
    throw ParameterError(
        detail::concat("a tile of ", tile, " does not fit in ", size, "; use a smaller tile"));
  }
  const int disparities = parameters.disparities_for(size.width);
  state_ = std::make_unique<State>(
      State{device,
            size,
            {size.width / tile.width, size.height / tile.height},
            {device, tile, disparities, tuning::tile_shape(device, tile, disparities)},
            std::nullopt});
}

TileMatcher::TileMatcher(TileMatcher&& other) noexcept = default;
TileMatcher& TileMatcher::operator=(TileMatcher&& other) noexcept = default;
TileMatcher::~TileMatcher() = default;

Size TileMatcher::output_size() const {
  return state_->tiles;
}

void TileMatcher::run(Queue& queue, const Image<std::uint8_t>& left,
                      const Image<std::uint8_t>& right, const Image<std::uint16_t>& disparity) {
  detail::require_size("the left image", left.size(), state_->size);
  detail::require_size("the right image", right.size(), state_->size);
  detail::require_size("the disparity image", disparity.size(), state_->tiles);
  state_->stage.run(queue, left, right, disparity);
}

HostImage<std::uint16_t> TileMatcher::run(Queue& queue, HostView<const std::uint8_t> left,
                                          HostView<const std::uint8_t> right) {
  State& state = *state_;
  if (!state.host) state.host.emplace(state.device, state.size, state.tiles);
  return state.host->run(*this, queue, left, right);
}

}  // namespace bifovea
