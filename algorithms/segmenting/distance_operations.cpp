#include "core/operation_kit.hpp"
#include "segmenting/sample_masks.hpp"

namespace bifovea::distance_operations {
namespace {

using enum ElementType;
using detail::divide_up;

Operation::Launcher build(const Device& device, const Operation::Job& job) {
  const Size size = job.input().size;
  const int depth = job.input().depth;
  const Program program = Program::built_in(device, "segmenting/distance.cl");
  const Kernel pack = program.kernel("pack_zero_columns");
  const Kernel down = program.kernel("measure_gaps").with_cost(1000 + size.height);
  const Kernel across = program.kernel("measure_distances").with_cost(3000 + 4 * size.width);
  const int items = pack.group_size();
  const int columns = detail::round_up(size.width, 4), bands = divide_up(size.height, 32);
  const Buffer<std::uint32_t> zeros(device, std::size_t(columns) * bands * depth);
  const Buffer<std::uint16_t> gaps(device, std::size_t(columns) * size.height * depth);
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(pack, Grid{divide_up(columns, 4 * items), bands, depth}, inputs[0], size, zeros);
    queue.launch(down, Grid{divide_up(columns, items), bands, depth}, zeros, size, gaps);
    queue.launch(across, Grid{divide_up(size.width, 16 * items), size.height, depth}, gaps, size,
                 results[0]);
  };
}

}  // namespace

std::vector<Operation> describe() {
  return {{.name = "distance_transform",
           .summary = "Each pixel's distance to the nearest zero, as SciPy's "
                      "distance_transform_edt.",
           .details = "The result is float32: the exact Euclidean distance, correctly rounded. "
                      "What lies beyond the image does not count, so a mask with no zero gives "
                      "+inf everywhere.",
           .inputs = {{"mask", {u8, boolean}}},
           .results = each_element_as(f32),
           .reach = Operation::Reach::a_batch,
           .build = build,
           .sample = {.checksum = "dc74d1c02b600b08", .inputs = [](Size size, Settings&) {
                        return std::vector{segmenting::blob_mask(size)};
                      }}}};
}

}  // namespace bifovea::distance_operations
