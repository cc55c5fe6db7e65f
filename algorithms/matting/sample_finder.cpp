#include "matting/sample_finder.hpp"

#include <bit>

namespace bifovea::matting {

SampleFinder::SampleFinder(const Device& device, Size size)
    : program_(Program::built_in(device, "matting/samples.cl")),
      nearest_(device, size.area()),
      pairs_(device, size.area()),
      spare_(device, size.area()),
      census_(device, 1) {}

void SampleFinder::fill(Queue& queue, const Image<Rgb>& photo, const Image<std::uint8_t>& trimap,
                        Canvas& canvas) const {
  queue.upload(std::array{Census{}}, census_);
  queue.launch(fill_, canvas.all_tiles(), photo, trimap, canvas.size, canvas.words, nearest_,
               canvas.alphas, canvas.directions, canvas.tiles, census_);
  canvas.census = queue.download(census_)[0];
}

void SampleFinder::flood(Queue& queue, const Canvas& canvas, int reach) {
  for (auto jump = static_cast<int>(std::bit_floor<unsigned>(reach)); jump > 0; jump /= 2) {
    queue.launch(flood_, canvas.all_tiles(), nearest_, canvas.size, jump, spare_);
    std::swap(nearest_, spare_);
  }
}

const Pairs& SampleFinder::find(Queue& queue, const Canvas& canvas) {
  constexpr int rounds = 8;
  flood(queue, canvas, std::max(canvas.size.width, canvas.size.height));
  for (int round = 0; round < rounds; ++round) {
    queue.launch(improve_, canvas.unknown_tiles(), canvas.tiles, canvas.words, canvas.size,
                 nearest_, round == 0 ? nearest_ : pairs_, round, spare_);
    std::swap(pairs_, spare_);
  }
  return pairs_;
}

void SampleFinder::write_foreground(Queue& queue, const Canvas& canvas,
                                    const DeviceArray& rgba) const {
  queue.launch(write_foreground_, canvas.all_tiles(), canvas.words, canvas.size, nearest_, pairs_,
               canvas.alphas, rgba.image<std::array<std::uint8_t, 4>>());
}

void SampleFinder::write_trimap(Queue& queue, const Canvas& canvas, const Image<std::uint8_t>& mask,
                                int radius, const Image<std::uint8_t>& trimap) {
  queue.launch(start_from_mask_, canvas.all_tiles(), mask, canvas.size, nearest_);
  flood(queue, canvas, radius + 2);
  queue.launch(write_trimap_, canvas.all_tiles(), nearest_, canvas.size, radius, trimap);
}

}  // namespace bifovea::matting
