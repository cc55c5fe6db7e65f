#include "cutout/colour_model.hpp"

namespace bifovea::cutout {
namespace {

// As in kernels_cl/cutout/.
constexpr int all_components = 8;
constexpr std::size_t words_per_mixtures = std::size_t{2} * all_components * 10;
constexpr int rows_per_group = 4;

Grid banded_grid(Size size) {
  return {detail::divide_up(size.width, tuning::plain_group_size),
          detail::divide_up(size.height, rows_per_group)};
}

}  // namespace

ColourModel::ColourModel(const Device& device)
    : program_(compile(device, "cutout/learn.cl")),
      clear_(program_.kernel("clear_model")),
      tally_(program_.kernel("tally_colours")),
      fit_(program_.kernel("fit_mixtures")),
      guess_from_box_(program_.kernel("guess_from_box")),
      rank_(program_.kernel("rank_pixels")),
      guess_from_ranks_(program_.kernel("guess_from_ranks")),
      guess_from_outliers_(program_.kernel("guess_from_outliers")),
      mixtures_(device, words_per_mixtures),
      sums_(device, words_per_mixtures),
      histogram_(device, tuning::plain_group_size),
      counts_(device, 2) {}

void ColourModel::fit(Queue& queue, const Level& level, int components) const {
  queue.launch(tally_, banded_grid(level.size()), level.canvas, level.size(), level.box,
               level.sides, mixtures_, components, sums_);
  queue.launch(fit_, Grid{}, sums_, static_cast<int>(components < all_components), mixtures_,
               counts_);
}

/// Each Gaussian is halved until there are enough, so nothing is left to chance.
void ColourModel::grow(Queue& queue, const Level& level) const {
  for (int components = 1; components <= all_components; components *= 2)
    fit(queue, level, components);
}

void ColourModel::start(Queue& queue, const Level& level, Rect inner) const {
  queue.launch(clear_, Grid{}, sums_, histogram_, mixtures_);
  queue.launch(guess_from_box_, pixel_grid(guess_from_box_, level.size()), level.sides,
               level.size(), inner);
  grow(queue, level);
}

void ColourModel::guess_by_rank(Queue& queue, const Level& level, const Kernel& guess) const {
  const Size size = level.size();
  queue.launch(rank_, banded_grid(size), level.canvas, size, level.box, level.sides, mixtures_,
               histogram_);
  queue.launch(guess, banded_grid(size), level.sides, size, histogram_);
  grow(queue, level);
}

void ColourModel::start_from_box(Queue& queue, const Level& level, Rect inner) const {
  start(queue, level, inner);
  guess_by_rank(queue, level, guess_from_ranks_);
}

void ColourModel::start_from_marks(Queue& queue, const Level& level) const {
  start(queue, level, level.box);
  const std::vector<std::uint32_t> counts = queue.download(counts_);
  if (counts[0] == 0 || counts[1] == 0) {
    throw ParameterError(detail::concat(
        "without a box, the scribbles must mark both object and background, but they mark no ",
        counts[1] == 0 ? "object" : "background"));
  }
  constexpr std::size_t pixels_for_each_mark_of_a_short_stroke = 256;
  const Size size = level.size();
  if (counts[1] * pixels_for_each_mark_of_a_short_stroke >= size.area()) return;
  start(queue, level, {1, 1, std::max(size.width - 2, 0), std::max(size.height - 2, 0)});
  guess_by_rank(queue, level, guess_from_outliers_);
}

void ColourModel::update(Queue& queue, const Level& level) const {
  fit(queue, level, all_components);
}

}  // namespace bifovea::cutout
