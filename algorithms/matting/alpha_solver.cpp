#include "matting/alpha_solver.hpp"

namespace bifovea::matting {

constexpr int most_steps = 128;
constexpr int steps_between_looks = 16;

AlphaSolver::AlphaSolver(const Device& device)
    : program_(Program::built_in(device, "matting/solve.cl")),
      rows_(device, 1),
      dots_(device, most_steps + 1) {}

void AlphaSolver::make_room(const Device& device, const Canvas& canvas) {
  constexpr long long most_tiles = 1 << 17;
  const std::size_t tiles = canvas.census.tiles;
  if (tiles <= rows_.size()) return;
  detail::require_range("the squares of 16x16 pixels in which a trimap is unknown",
                        canvas.census.tiles, 0, most_tiles);
  rows_ = Buffer<Rows>(device, 1);
  device.require_memory(tiles * sizeof(Rows),
                        detail::concat("a matte with ", canvas.census.unknown, " unknown pixels"));
  rows_ = Buffer<Rows>(device, tiles);
}

void AlphaSolver::solve(Queue& queue, const Canvas& canvas, const Pairs& pairs,
                        const SolveOptions& options) const {
  const auto launch = [&](const Kernel& kernel, const auto&... more) {
    queue.launch(kernel, canvas.unknown_tiles(), canvas.tiles, canvas.words, canvas.size, more...);
  };
  queue.upload(std::vector<Dots>(dots_.size()), dots_);
  launch(guess_, pairs, canvas.alphas, rows_);
  launch(weigh_, rows_);
  launch(start_, canvas.alphas, rows_, dots_);
  for (int step = 0; step < most_steps;) {
    if (options.cancelled && options.cancelled()) throw Cancelled("the matte was cancelled");
    for (const int end = step + steps_between_looks; step < end; ++step) {
      launch(turn_, canvas.census.unknown, dots_, step, rows_, canvas.directions);
      launch(multiply_, canvas.census.unknown, dots_, step, rows_, canvas.directions);
      launch(descend_, canvas.census.unknown, dots_, step, rows_, canvas.directions, canvas.alphas);
    }
    const bool is_settled = queue.download(dots_)[step].residual == 0;
    if (options.progress) options.progress(step);
    if (is_settled) return;
  }
}

void AlphaSolver::write(Queue& queue, const Canvas& canvas, const Image<float>& alpha) const {
  queue.launch(write_, canvas.all_tiles(), canvas.alphas, canvas.size, alpha);
}

}  // namespace bifovea::matting
