#include "core/pixel_grid.hpp"
#include "labels/expander.hpp"

namespace bifovea {

struct SeamFinder::State {
  State(const Device& device, const ArrayShape& shape)
      : program(Program::built_in(device, "labels/pictures.cl",
                                  {{"GROUP_SIZE", tuning::plain_group_size}})),
        pack(program.kernel("pack_picture")),
        choose(program.kernel("choose_first_present").with_cost(100 + 30.0 * shape.depth)),
        compose(program.kernel("compose_panorama")),
        pictures(device, shape),
        bounds(device, std::size_t{4} * shape.depth),
        expander(device, shape.size, shape.depth, 1, true) {}

  /// Returns the box round each.
  std::vector<Rect> take(Queue& queue, std::span<const AlignedPicture> given) const {
    const Size size = pictures.shape().size;
    queue.upload(std::vector(bounds.size(), -max_image_side), bounds);
    for (int label = 0; label < std::ssize(given); ++label) {
      queue.launch(pack, pixel_grid(pack, size), given[label].colours, given[label].mask, size,
                   pictures, label, bounds);
    }
    queue.launch(choose, pixel_grid(choose, size), pictures, size, pictures.shape().depth,
                 expander.labels());
    const std::vector<std::int32_t> found = queue.download(bounds);
    std::vector<Rect> boxes;
    for (auto own = found.begin(); own != found.end(); own += 4)
      boxes.push_back(
          {-own[0], -own[1], std::max(own[2] + own[0] + 1, 0), std::max(own[3] + own[1] + 1, 0)});
    return boxes;
  }

  Program program;
  Kernel pack, choose, compose;
  DeviceArray pictures;
  Buffer<std::int32_t> bounds;
  labels::Expander expander;
  bool has_result = false;
};

SeamFinder::SeamFinder(const Device& device, Size size, int pictures) {
  detail::require_range("the number of pictures", pictures, 1, max_array_depth);
  const ArrayShape shape{{ElementType::u32}, size, pictures};
  shape.validate();
  device.require_memory(
      labels::Expander::bytes_needed(size, 1, 1) + size.area() * pictures * sizeof(std::uint32_t),
      detail::concat("the seams of ", pictures, " pictures of ", size));
  state_ = std::make_unique<State>(device, shape);
}

SeamFinder::SeamFinder(SeamFinder&& other) noexcept = default;
SeamFinder& SeamFinder::operator=(SeamFinder&& other) noexcept = default;
SeamFinder::~SeamFinder() = default;

Minimum SeamFinder::run(Queue& queue, std::span<const AlignedPicture> pictures,
                        const Image<std::int32_t>& labels, const MinimiseOptions& options) {
  const ArrayShape shape = state_->pictures.shape();
  detail::require_range("the number of pictures", std::ssize(pictures), shape.depth, shape.depth);
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    detail::require_size(detail::concat("picture ", i).c_str(), pictures[i].colours.size(),
                         shape.size);
    detail::require_size(detail::concat("mask ", i).c_str(), pictures[i].mask.size(), shape.size);
  }
  detail::require_size("the image of labels", labels.size(), shape.size);
  labels::validate(options, shape.size);

  state_->has_result = false;
  const std::vector<Rect> boxes = state_->take(queue, pictures);
  const Minimum found =
      state_->expander.run(queue, labels::SeamEnergy{state_->pictures}, boxes, options);
  queue.copy(state_->expander.labels(), labels);
  queue.finish();
  state_->has_result = true;
  return found;
}

void SeamFinder::compose(Queue& queue, const DeviceArray& panorama) const {
  const Size size = state_->pictures.shape().size;
  if (!state_->has_result) throw ParameterError("there is no panorama before the first run");
  detail::require_shape("the panorama", panorama.shape(), {{ElementType::u8, 4}, size});
  queue.launch(state_->compose, pixel_grid(state_->compose, size), state_->pictures, size,
               state_->expander.labels(), panorama);
}

}  // namespace bifovea
