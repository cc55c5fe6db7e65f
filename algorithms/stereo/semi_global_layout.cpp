#include "stereo/semi_global_layout.hpp"

namespace bifovea::stereo {
namespace {

std::size_t sum_words(Size size, const tuning::PathShape& shape) {
  const std::size_t bytes = size.area() * shape.held_candidates * std::max(shape.volumes, 2);
  return detail::round_up<std::size_t>(bytes, 16) / 4;
}

std::size_t right_words(const Search& search) {
  return static_cast<std::size_t>(search.size.height) * search.run * search.copy_length;
}

Search search_that_fits(const Device& device, Size size, const SemiGlobalParameters& parameters,
                        const tuning::PathShape& shape, std::size_t other_bytes) {
  const Search search{size, parameters.min_disparity, parameters.disparities, shape.run,
                      detail::round_up(size.width + shape.held_candidates - 1, 8)};
  const std::size_t pixels = size.area();
  const std::size_t words = sum_words(size, shape) + right_words(search) + 2 * pixels;
  device.require_memory(words * sizeof(std::uint32_t) + pixels + other_bytes,
                        detail::concat("semi-global matching at ", size, " with ",
                                       parameters.disparities, " disparities"));
  return search;
}

}  // namespace

SemiGlobalMemory::SemiGlobalMemory(const Device& device, Size size,
                                   const SemiGlobalParameters& parameters,
                                   const tuning::PathShape& shape, std::size_t other_bytes)
    : search(search_that_fits(device, size, parameters, shape, other_bytes)),
      sums(device, sum_words(size, shape)),
      right_descriptors(device, right_words(search)),
      left_descriptors(device, size.area()),
      greys(device, size.area()),
      claims(device, size.area()) {}

}  // namespace bifovea::stereo
