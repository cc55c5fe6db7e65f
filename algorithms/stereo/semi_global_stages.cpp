#include "stereo/semi_global_stages.hpp"

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea::stereo {
namespace {

/// The kernel's Checks.
struct Checks {
  int median, tolerance, invalid;
};

SemiGlobalParameters validated(Size size, const SemiGlobalParameters& parameters) {
  detail::checked_image_size(size);
  parameters.validate();
  return parameters;
}

std::size_t speckle_bytes(Size size, const SemiGlobalParameters& parameters) {
  if (parameters.speckle_size == 0) return 0;
  return labeling::Components::scratch_bytes_per_pixel * size.area();
}

Program pixel_program(const Device& device, const char* file) {
  return Program::built_in(device, file, {{"GROUP_SIZE", tuning::model_group_size}});
}

}  // namespace

SemiGlobalStages::SemiGlobalStages(const Device& device, Size size,
                                   const SemiGlobalParameters& parameters)
    : parameters_(validated(size, parameters)),
      shape_(tuning::path_shape(device, size, parameters)),
      memory_(device, size, parameters, shape_, speckle_bytes(size, parameters)),
      describers_(pixel_program(device, "stereo/sgm_describe.cl")),
      paths_(device, size, parameters, shape_),
      check_(pixel_program(device, "stereo/sgm_finish.cl").kernel("check_winners")) {
  if (parameters.speckle_size > 0)
    speckles_.emplace(device, size, parameters.speckle_size, parameters.speckle_range,
                      parameters.invalid());
}

template <class Sample>
void SemiGlobalStages::run(Queue& queue, const Image<Sample>& left, const Image<Sample>& right,
                           const Image<std::int16_t>& disparity, bool checks_uniqueness) const {
  const Search& search = memory_.search;
  const Size size = search.size;
  detail::require_size("the left image", left.size(), size);
  detail::require_size("the right image", right.size(), size);
  detail::require_size("the disparity image", disparity.size(), size);

  constexpr bool deep = sizeof(Sample) == 2;
  const Kernel& describe = deep ? describe_shorts_ : describe_bytes_;
  const int both_views = detail::round_up(size.width, describe.group_size()) + search.copy_length;
  queue.launch(describe, pixel_grid(describe, {both_views, size.height}), left, right, search,
               deep ? parameters_.bits - 8 : 0, memory_.left_descriptors, memory_.greys,
               memory_.right_descriptors, memory_.claims, memory_.sums,
               shape_.cleared_sums ? static_cast<int>(memory_.sums.size() / 4) : 0);
  paths_.run(queue, memory_, checks_uniqueness);
  queue.launch(check_, pixel_grid(check_, size), search,
               Checks{parameters_.median, parameters_.left_right_check, parameters_.invalid()},
               memory_.winners(), memory_.claims, disparity);
  if (speckles_) speckles_->run(queue, disparity);
}

template void SemiGlobalStages::run(Queue&, const Image<std::uint8_t>&, const Image<std::uint8_t>&,
                                    const Image<std::int16_t>&, bool) const;
template void SemiGlobalStages::run(Queue&, const Image<std::uint16_t>&,
                                    const Image<std::uint16_t>&, const Image<std::int16_t>&,
                                    bool) const;

}  // namespace bifovea::stereo
