// Outer contours. The device fills the holes, which also swallows what lies within them, and finds
// where each outline starts. The host then walks round the outlines in the mask's bits: a walk is
// serial, a CPU takes a step far sooner than a GPU, and the points are wanted on the host.
#include <array>
#include <bit>

#include <bifovea/measurements.hpp>

#include "core/operation_kit.hpp"
#include "imaging/clean_up_stage.hpp"
#include "segmenting/sample_masks.hpp"

namespace bifovea::contour_operations {
namespace {

using enum ElementType;

/// Anticlockwise on the screen, from the right.
constexpr std::array<PixelPosition, 8> steps{
    {{1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
constexpr int down_and_left = 5;

class OutlineWalker {
 public:
  OutlineWalker(Size size, std::vector<std::uint32_t> words)
      : size_(size), across_(detail::divide_up(size.width, 32)), words_(std::move(words)) {}

  /// Calls visit(pixel, turns) anticlockwise, from the first pixel of a component in raster order.
  template <class Visit>
  void walk(PixelPosition first, const Visit& visit) const {
    const int first_way = next_way(first, down_and_left);
    if (first_way < 0) return visit(first, true);
    PixelPosition at = first;
    int came = -1;
    for (int way = first_way; came < 0 || at != first || way != first_way;) {
      visit(at, way != came);
      at = {at.x + steps[way].x, at.y + steps[way].y};
      came = way;
      way = next_way(at, came + 5);
    }
  }

 private:
  /// The first step that lands on the mask, turning from `start`; or -1.
  [[nodiscard]] int next_way(PixelPosition from, int start) const {
    for (int way = start; way < start + 8; ++way) {
      const int x = from.x + steps[way % 8].x, y = from.y + steps[way % 8].y;
      if (x < 0 || y < 0 || x >= size_.width || y >= size_.height) continue;
      if ((words_[y * across_ + x / 32] >> (x % 32) & 1) != 0) return way % 8;
    }
    return -1;
  }

  Size size_;
  int across_;
  std::vector<std::uint32_t> words_;
};

ResultTable outlines(const OutlineWalker& walker, const std::vector<std::uint32_t>& firsts,
                     int words_across, bool corners_only) {
  ResultTable table;
  std::vector<double>& numbers = table.columns["contour"];
  std::vector<double>& x = table.columns["x"];
  std::vector<double>& y = table.columns["y"];
  int number = 0;
  for (int word = 0; word < std::ssize(firsts); ++word) {
    for (std::uint32_t rest = firsts[word]; rest != 0; rest &= rest - 1, ++number) {
      const PixelPosition first{word % words_across * 32 + std::countr_zero(rest),
                                word / words_across};
      walker.walk(first, [&](PixelPosition pixel, bool turns) {
        if (corners_only && !turns) return;
        numbers.push_back(number);
        x.push_back(pixel.x);
        y.push_back(pixel.y);
      });
    }
  }
  return table;
}

Operation::Tabulator build(const Device& device, const Operation::Job& job) {
  using imaging::CleanUpStage;
  const Size size = job.input().size;
  const CleanUpStage filler(device, size, {{}, true}, CleanUpStage::Set::above_zero);
  const labeling::RunForest forest(device, size, labeling::RunForest::Joins::eight_neighbours);
  const Kernel mark =
      Program::built_in(device, "segmenting/components.cl").kernel("mark_first_pixels");
  const imaging::BitMask filled(device, size), firsts(device, size);
  return [=, corners_only = job.get<bool>("corners_only")](Queue& queue, Operation::Arrays inputs) {
    filler.run(queue, inputs[0].image<std::uint8_t>(), filled);
    forest.join(queue, filled);
    queue.launch(mark, forest.tiles(), filled.words, size, forest.parents(), firsts.words);
    return outlines({size, queue.download(filled.words)}, queue.download(firsts.words),
                    firsts.words_across(), corners_only);
  };
}

}  // namespace

std::vector<Operation> describe() {
  return {{.name = "contours",
           .summary = "The outline of each outermost part of a mask, as OpenCV's findContours.",
           .details = "It waits, and gives a list with the (x, y) of each outline's pixels, "
                      "anticlockwise from its first in raster order. The outlines are in the order "
                      "of those first pixels. Any pixel but 0 is set, and parts are 8-connected. "
                      "Holes, and parts that lie within them, have no outline.",
           .inputs = {{"mask", {u8, boolean}}},
           .parameters = {Parameter("corners_only", false,
                                    "Whether to leave out the pixels within straight stretches")
                              .by_keyword()},
           .build_table = build,
           .sample = {.checksum = "58668eef6ff4d285",
                      .inputs = [](Size size,
                                   Settings&) { return std::vector{segmenting::blob_mask(size)}; }},
           .variants = {{{"corners_only", true}}},
           .python_table = "Contours"}};
}

}  // namespace bifovea::contour_operations
