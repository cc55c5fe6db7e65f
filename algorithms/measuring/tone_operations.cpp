// Equalisation of the histogram: of the whole image, or tile by tile.
#include <algorithm>

#include "core/operation_kit.hpp"
#include "core/variants/sharing.hpp"
#include "measuring/counter.hpp"
#include "measuring/ranks.hpp"

namespace bifovea::tone_operations {
namespace {

using enum ElementType;
using namespace measuring;
using detail::divide_up;
using Job = Operation::Job;

/// As tones.cl takes them.
struct Cells {
  Tiles tiles;
  int strips, bands, band_rows;
  float per_column, per_row;
};

Cells cells_for(const ArrayShape& shape, Tiles tiles) {
  // Rounding may add a pixel to a cell, and a strip starts at a multiple of 4.
  const int strips = divide_up(tiles.size.width + 4, 256);
  const int rows = tiles.size.height + 1;
  const std::size_t strip_rows = std::size_t(strips) * tiles.count.width * shape.size.height *
                                 shape.pixel.channels * shape.depth * tuning::Sharing::images();
  const int wanted_rows = static_cast<int>(std::clamp<std::size_t>(strip_rows / 1024, 16, 144));
  const int bands = divide_up(rows, wanted_rows);
  return {tiles,
          strips,
          bands,
          divide_up(rows, bands),
          1.0F / static_cast<float>(tiles.size.width),
          1.0F / static_cast<float>(tiles.size.height)};
}

/// `arguments` are those of the kernel that makes the curves, after the tile's number of pixels.
template <class... Arguments>
Operation::Launcher through_curves(const Device& device, const ArrayShape& shape, Tiles tiles,
                                   const char* curve_kernel, Arguments... arguments) {
  const Counter counter(device, shape, Bins::finest_for(shape.pixel.element), tiles);
  const Program program = Program::built_in(device, "measuring/tones.cl");
  const Kernel make_curves = program.kernel(curve_kernel).with_cost(1000 + counter.bins().count);
  const Cells cells = cells_for(shape, tiles);
  const Kernel map = program.kernel(shape.pixel.element == u8 ? "map_bytes" : "map_words")
                         .with_cost(500 + 100 * cells.band_rows);
  const Grid grid{(tiles.count.width + 1) * cells.strips * shape.pixel.channels,
                  (tiles.count.height + 1) * cells.bands, shape.depth};
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    counter.run(queue, inputs[0]);
    queue.launch(make_curves, counter.grid(), counter.histograms(), counter.bins().count,
                 static_cast<int>(tiles.size.area()), arguments...);
    queue.launch(map, grid, inputs[0], Layout(shape), cells, counter.histograms(), results[0]);
  };
}

Operation equalise() {
  return {.name = "equalise",
          .summary = "The image with its levels spread evenly, as OpenCV's equalizeHist.",
          .details =
              "Each channel is equalised by itself, over the whole range of its type. One "
              "that has a single level stays as it is.",
          .inputs = {{"image", {u8, u16}, any_channels}},
          .reach = Operation::Reach::a_batch,
          .build =
              [](const Device& device, const Job& job) {
                return through_curves(device, job.input(), {job.input().size}, "make_even_curves");
              },
          .sample = {.checksum = "e24e680f5d43ce88"},
          .cases = {{{u8, 3}}, {{u16, 1}}, {{u16, 4}}}};
}

/// Unless both sides divide, OpenCV adds at least a pixel to both.
Tiles tiles_over(Size image, Size count) {
  const int extra = image.width % count.width == 0 && image.height % count.height == 0 ? 0 : 1;
  return {{image.width / count.width + extra, image.height / count.height + extra}, count};
}

Operation::Launcher build_clahe(const Device& device, const Job& job) {
  const Tiles tiles = tiles_over(job.input().size, job.get<Size>("tiles"));
  const int bins = Bins::finest_for(job.input().pixel.element).count;
  const auto pixels = static_cast<double>(tiles.size.area());
  const auto clip = job.get<double>("clip");
  const auto limit =
      static_cast<int>(clip > 0 ? std::clamp(clip * pixels / bins, 1.0, pixels) : pixels);
  return through_curves(device, job.input(), tiles, "make_limited_curves", limit,
                        static_cast<float>(bins - 1) / static_cast<float>(pixels));
}

Operation clahe() {
  return {
      .name = "clahe",
      .summary = "Local contrast raised by equalising each tile, as OpenCV's CLAHE.",
      .details =
          "Each pixel blends the curves of the four nearest tiles. Each channel is "
          "treated by itself.",
      .inputs = {{"image", {u8, u16}, any_channels}},
      .parameters =
          {Parameter("clip", 40.0,
                     "The most that a bin may hold, as a multiple of the mean. It "
                     "limits the gain in contrast, and 0 sets no limit")
               .from(0, 65536),
           Parameter("tiles", Size{8, 8}, "How many tiles there are across and down").from(1, 256)},
      .reach = Operation::Reach::a_batch,
      .build = build_clahe,
      .sample = {.settings = {{"clip", 3}, {"tiles", Size{3, 2}}}, .checksum = "c8807acc7aae4853"},
      .cases = {{{u8, 4}, {{"clip", 0}, {"tiles", 1}}},
                {{u8, 1}, {{"tiles", 8}}},
                {{u16, 1}},
                {{u16, 3}, {{"clip", 9000}, {"tiles", Size{1, 2}}}}}};
}

}  // namespace

std::vector<Operation> describe() {
  return {equalise(), clahe()};
}

}  // namespace bifovea::tone_operations
