#include "training/sampler.hpp"

#include "faces/growing_buffer.hpp"

namespace bifovea::training {

std::vector<Draw> positive_draws(std::uint32_t first, int count) {
  std::vector<Draw> draws(count);
  for (Draw& draw : draws) draw.patch = first++;
  return draws;
}

/// Painting it, and a long cascade on its windows.
constexpr double cost_of_a_patch = 50000;

Sampler::Sampler(const Device& device, std::size_t capacity)
    : program_(Program::built_in(device, "training/samples.cl")),
      paint_(program_.kernel("paint_samples").with_cost(cost_of_a_patch)),
      mine_(program_.kernel("mine_tiles").with_cost(cost_of_a_patch)),
      for_windows_(device, sparse::window_cells),
      for_tiles_(device, sparse::tile_cells),
      draws_(device, capacity),
      samples_(device, capacity * sample_bytes),
      gains_(device, capacity),
      scores_(device, capacity),
      finds_(device, 1) {}

void Sampler::use(Queue& queue, const sparse::Pose& pose) {
  for_windows_.upload(queue, {&pose, 1}, false);
  for_tiles_.upload(queue, {&pose, 1}, false);
}

std::vector<int> Sampler::paint(Queue& queue, const ExampleStore& store, const Recipe& recipe,
                                const std::vector<Draw>& draws) {
  if (draws.empty()) return {};
  detail::require_range("the number of samples", std::ssize(draws), 1, std::ssize(gains_));
  faces::store(queue, draws, draws_);
  queue.launch(paint_, {static_cast<int>(draws.size()), 1}, store.pixels, store.pictures, recipe,
               draws_, for_windows_.weaks, for_windows_.stages, for_windows_.stage_count, samples_,
               gains_, scores_);
  return queue.download(Buffer<std::int32_t>(faces::first_of(scores_, draws.size())));
}

std::vector<Find> Sampler::mine(Queue& queue, const ExampleStore& store, const Recipe& recipe,
                                std::uint32_t first_patch, int count, int least_score) {
  faces::make_room(queue.device(), finds_, count);
  queue.launch(mine_, {count, 1}, store.pixels, store.pictures, recipe, first_patch,
               for_tiles_.weaks, for_tiles_.stages, for_tiles_.stage_count, least_score, finds_);
  return queue.download(Buffer<Find>(faces::first_of(finds_, count)));
}

}  // namespace bifovea::training
