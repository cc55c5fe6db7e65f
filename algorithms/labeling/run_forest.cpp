#include "labeling/run_forest.hpp"

namespace bifovea::labeling {
namespace {

using detail::divide_up;

// Fixed by the widths of the kernels' packed sums.
constexpr Size tile{256, 32};
constexpr std::size_t most_runs_in_a_word = 16;

}  // namespace

RunForest::RunForest(const Device& device, Size size, Joins joins, bool with_areas)
    : program_(Program::built_in(device, "labeling/join_runs.cl",
                                 {{"DIAGONALS", joins == Joins::eight_neighbours},
                                  {"BACKGROUND", joins == Joins::background}})),
      within_tiles_(program_.kernel("join_runs_within_tiles")),
      seeded_(program_.kernel("join_seeded_runs_within_tiles")),
      across_tiles_(program_.kernel("join_runs_across_tiles")),
      fill_holes_(program_.kernel("fill_holes")),
      tiles_{divide_up(size.width, tile.width), divide_up(size.height, tile.height)},
      pieces_(device, Size{divide_up(size.width, 32), size.height}.area()),
      parents_(device, most_runs_in_a_word * (pieces_.size() + 1)),
      has_areas_(with_areas),
      areas_(device, with_areas ? parents_.size() : 1),
      no_image_(device, {1, 1}) {}

void RunForest::join(Queue& queue, const imaging::BitMask& mask) const {
  join_within_tiles(queue, no_image_, false, mask);
  join_across_tiles(queue, mask);
}

void RunForest::join(Queue& queue, const Image<std::uint8_t>& image,
                     const imaging::BitMask& mask) const {
  join_within_tiles(queue, image, true, mask);
  join_across_tiles(queue, mask);
}

void RunForest::join_seeded(Queue& queue, const imaging::BitMask& mask,
                            const imaging::BitMask& seeds) const {
  queue.launch(seeded_, tiles_, mask.words, seeds.words, mask.size, parents_);
  join_across_tiles(queue, mask);
}

void RunForest::join_within_tiles(Queue& queue, const Image<std::uint8_t>& image, bool packs,
                                  const imaging::BitMask& mask) const {
  queue.launch(within_tiles_, tiles_, image, static_cast<int>(packs), mask.words, mask.size,
               parents_, pieces_, static_cast<int>(has_areas_), areas_);
}

void RunForest::join_across_tiles(Queue& queue, const imaging::BitMask& mask) const {
  queue.launch(across_tiles_, tiles_, mask.words, mask.size, parents_);
}

void RunForest::fill_holes(Queue& queue, const imaging::BitMask& mask) const {
  join(queue, mask);
  queue.launch(fill_holes_, tiles_, mask.words, mask.size, parents_);
}

}  // namespace bifovea::labeling
