#include <algorithm>
#include <utility>

#include "core/operation_kit.hpp"
#include "measuring/ranks.hpp"

namespace bifovea::watershed_operations {
namespace {

using enum ElementType;
using detail::divide_up;
using measuring::bytes_of;
using measuring::Layout;

// As in watershed.cl.
constexpr int tile_side = 32;
constexpr int hops = 16;
constexpr int cost_of_a_flooded_tile = 60'000;  ///< For each item, with every sweep.

class Flood {
 public:
  Flood(const Device& device, const Operation::Job& job)
      : size_(job.input().size),
        tiles_{divide_up(size_.width, tile_side), divide_up(size_.height, tile_side)},
        neighbours_(job.get<int>("connectivity")),
        program_(Program::built_in(device, "segmenting/watershed.cl")),
        place_(program_.kernel("place_markers")),
        flood_(program_.kernel("flood_tiles").with_cost(cost_of_a_flooded_tile)),
        link_(program_.kernel("link_to_sources")),
        shorten_(program_.kernel("shorten_links")),
        take_(program_.kernel("take_markers")),
        keys_(device, size_.area()),
        links_(device, size_.area()),
        awake_(device, tiles_.area()),
        last_waking_(device, 1) {}

  void operator()(Queue& queue, Operation::Arrays inputs, Operation::Arrays results) const {
    const DeviceArray image = bytes_of(inputs[0]), markers = bytes_of(inputs[1]);
    const Layout layout(inputs[0].shape()), marker_layout(inputs[1].shape());
    const Grid pixels = pixel_grid(place_, size_);
    queue.launch(place_, pixels, image, layout, markers, marker_layout,
                 static_cast<int>(inputs.size() > 2), bytes_of(inputs.back()), keys_, awake_,
                 last_waking_);
    flood_until_still(queue, image, layout);

    queue.launch(link_, pixels, keys_, size_, neighbours_, links_);
    // The keys are no longer needed.
    Buffer<std::uint32_t> links = links_, shorter(keys_.region());
    for (std::size_t reach = hops; reach < size_.area(); reach *= hops) {
      queue.launch(shorten_, pixels, links, size_, shorter);
      std::swap(links, shorter);
    }
    queue.launch(take_, pixels, links, markers, marker_layout, results[0].image<std::int32_t>());
  }

 private:
  /// A look costs about as much as a round, so they get rarer as the flood goes on.
  void flood_until_still(Queue& queue, const DeviceArray& image, const Layout& layout) const {
    constexpr std::uint32_t most_between_looks = 32;
    const Grid quarter_of_tiles{divide_up(tiles_.width, 2), divide_up(tiles_.height, 2)};
    std::uint32_t round = 0;
    do {
      const std::uint32_t last = round + std::clamp(round / 2, 2U, most_between_looks);
      while (round < last) {
        ++round;
        for (const int quarter : {0, 1, 3, 2}) {
          queue.launch(flood_, quarter_of_tiles, image, layout, neighbours_ / 2, quarter, round,
                       keys_, awake_, last_waking_);
        }
      }
    } while (queue.download(last_waking_)[0] == round);
  }

  Size size_, tiles_;
  int neighbours_;
  Program program_;
  Kernel place_, flood_, link_, shorten_, take_;
  Buffer<std::uint64_t> keys_;
  Buffer<std::uint32_t> links_, awake_, last_waking_;
};

std::vector<ArrayShape> labels_shape(const Operation::Job& job) {
  for (std::size_t i = 1; i < job.inputs.size(); ++i) {
    detail::require_size(i == 1 ? "the array of markers" : "the mask", job.inputs[i].size,
                         job.input().size);
  }
  return {job.input().of(i32)};
}

/// A marker in some 250 pixels, and a mask with a few holes.
std::vector<HostArray> landscape(Size size, Settings& /*settings*/) {
  const auto marker = [](int x, int y) {
    return samples::lattice_value(x, y, 3) == 0 || x + y == 1 ? 1 + (x + 7 * y) % 100 : 0;
  };
  const auto is_open = [](int x, int y) -> std::uint8_t { return samples::texture(x, y, 5) > 70; };
  return {samples::textured({{u8}, size}), HostArray(samples::painted(size, marker)),
          HostArray(samples::painted(size, is_open))};
}

}  // namespace

std::vector<Operation> describe() {
  return {
      {.name = "watershed",
       .summary = "Regions grown from markers by flooding the image, as scikit-image's "
                  "watershed.",
       .details = "The result is int32. Each pixel gets the value of the marker whose water "
                  "reaches it first, or 0 if it is outside the mask or no water can reach it. "
                  "A marker is any pixel but 0. NaN is higher than every number. It waits for "
                  "the device, so a pipeline cannot hold it.",
       .inputs = {{"image", {u8, u16, i16, i32, f16, f32}},
                  {"markers", {i32, u8, u16, i16}},
                  {"mask", {u8, boolean}, {1}, true}},
       .parameters = {Parameter("connectivity", 4, "To how many neighbours the water runs")
                          .only({4, 8})
                          .by_keyword()},
       .results = labels_shape,
       .build = [](const Device& device, const Operation::Job& job) { return Flood(device, job); },
       .waits = true,
       .sample = {.checksum = "24553602ac5961a4", .inputs = landscape},
       .variants = {{{"connectivity", 8}}}}};
}

}  // namespace bifovea::watershed_operations
