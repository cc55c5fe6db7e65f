#include "measuring/integral_stage.hpp"

namespace bifovea::measuring {
namespace {

constexpr int integral_band_rows = 15;

}  // namespace

IntegralStage::IntegralStage(const Device& device, Size size, int depth, bool of_squares)
    : size_(size),
      depth_(depth),
      quads_across_(size.width / 4 + 1),
      bands_(detail::divide_up(size.height, integral_band_rows)),
      program_(Program::built_in(device, "measuring/integral.cl", {{"SQUARES", of_squares}})),
      sum_(program_.kernel("sum_band_columns")),
      stack_(program_.kernel("stack_band_columns").with_cost(100 + 20 * bands_)),
      integrate_(program_.kernel("integrate_bands").with_cost(2000 + 20 * quads_across_)),
      diagonals_(program_.kernel("integrate_diagonals").with_cost(100 + 50 * size.height)),
      columns_(device, std::size_t{4} * quads_across_ * bands_ * depth) {}

void IntegralStage::run(Queue& queue, const DeviceArray& images, const DeviceArray& tables) const {
  const int items = sum_.group_size();
  queue.launch(sum_, Grid{detail::divide_up(quads_across_, items), bands_, depth_}, images, size_,
               columns_);
  queue.launch(stack_, Grid{detail::divide_up(4 * quads_across_, items), 1, depth_}, size_,
               columns_);
  queue.launch(integrate_, Grid{1, bands_, depth_}, images, size_, columns_, tables);
}

void IntegralStage::tilt(Queue& queue, const DeviceArray& sums, const DeviceArray& tables) const {
  const Size size{size_.width + 1, size_.height + 1};
  const Grid grid{detail::divide_up(size.width + size.height - 1, diagonals_.group_size()), 1,
                  depth_};
  for (const int slant : {-1, 1}) queue.launch(diagonals_, grid, sums, size, slant, tables);
}

}  // namespace bifovea::measuring
