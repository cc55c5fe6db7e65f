#include <cmath>
#include <numbers>

#include <bifovea/internal/exact_maths.hpp>
#include <bifovea/internal/text.hpp>

#include "core/constants.hpp"
#include "core/operation_kit.hpp"
#include "core/variants/filters.hpp"
#include "filters/source.hpp"

namespace bifovea::bilateral_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

constexpr int widest_disc = 63;

/// One too small to matter is 0, so that the product of two is never denormal.
float bell(double squared_distance, double sigma) {
  const double weight = exact::exponential(-squared_distance / (2 * sigma * sigma));
  return weight < 1e-15 ? 0 : static_cast<float>(weight);
}

int radius_of(const Job& job) {
  const int diameter = job.get<int>("diameter");
  const auto sigma = job.get<double>("sigma_space");
  const int radius = diameter > 0 ? diameter / 2 : static_cast<int>(std::lrint(1.5 * sigma));
  if (radius > widest_disc / 2) {
    throw ParameterError(detail::concat("a sigma_space of ", sigma, " needs a diameter of ",
                                        2 * radius + 1, "; give one of at most ", widest_disc));
  }
  return std::max(radius, 1);
}

/// As kernels_cl/filters/bilateral.cl takes it.
struct Disc {
  std::vector<int> reaches;
  std::vector<float> nearness;
};

Disc disc_of(int radius, double sigma) {
  Disc disc;
  for (int dx = -radius; dx <= radius; ++dx) {
    const auto reach = static_cast<int>(std::sqrt(radius * radius - dx * dx));
    disc.reaches.push_back(reach);
    for (int dy = -reach; dy <= reach; ++dy)
      disc.nearness.push_back(bell(dx * dx + dy * dy, sigma));
  }
  return disc;
}

std::vector<float> likeness_of_bytes(int channels, double sigma) {
  std::vector<float> table;
  for (int apart = 0; apart <= 255 * channels; ++apart) table.push_back(bell(apart * apart, sigma));
  return table;
}

Operation::Launcher build(const Device& device, const Job& job) {
  const ArrayShape shape = job.input();
  const int radius = radius_of(job);
  const auto sigma = job.get<double>("sigma_colour");
  const Disc disc = disc_of(radius, job.get<double>("sigma_space"));
  const tuning::BilateralShape tile = tuning::bilateral_shape(device, shape.pixel, radius);
  const Kernel kernel = kernel_for(device, "filters/bilateral.cl", "bilateral",
                                   {{"GROUP_SIZE", tile.group_size},
                                    {"GROUP_WIDTH", tile.group_width},
                                    {"ITEM_ROWS", tile.item_rows},
                                    {"TILE_REACH", tile.tile_reach},
                                    {"CHANNELS", shape.pixel.channels},
                                    {"BYTES", shape.pixel.element == u8}})
                            .with_cost(1000 + 30.0 * shape.pixel.channels * tile.item_rows *
                                                  static_cast<double>(disc.nearness.size()));
  const int group_rows = tile.group_size / tile.group_width * tile.item_rows;
  const Grid grid{detail::divide_up(shape.size.width, tile.group_width),
                  detail::divide_up(shape.size.height, group_rows), shape.depth};
  const auto fall = static_cast<float>(std::sqrt(std::numbers::log2e / 2) / sigma);
  return [=, source = filters::Source(shape, border_of(job)),
          reaches = constants(device, disc.reaches), nearness = constants(device, disc.nearness),
          likeness = constants(device, likeness_of_bytes(shape.pixel.channels, sigma))](
             Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(kernel, grid, filters::as_bytes(inputs[0]), source, radius, reaches, nearness,
                 likeness, fall, filters::as_bytes(results[0]));
  };
}

}  // namespace

std::vector<Operation> describe() {
  return {
      {.name = "bilateral",
       .summary = "The image smoothed but for its edges, as OpenCV's bilateralFilter.",
       .details =
           "Each pixel becomes the mean of a disc, weighted by nearness and by likeness. Two "
           "pixels differ by the sum of their channels' absolute differences. A pixel that "
           "holds NaN or infinity is kept, and counts for nothing in its neighbours.",
       .inputs = {{"image", {u8, u16, f32}, {1, 3, 4}}},
       .parameters = with_border(
           {Parameter::required("diameter", ValueKind::integer,
                                "Of the disc; 0 makes it three times sigma_space")
                .from(0, widest_disc),
            Parameter::required("sigma_colour", ValueKind::number,
                                "How unlike pixels may be and still mix, in the image's own levels")
                .from(1e-9, 1e9),
            Parameter::required("sigma_space", ValueKind::number,
                                "How far apart they may be, in pixels")
                .from(0.01, 1e6)}),
       .results =
           [](const Job& job) {
             radius_of(job);
             return filters::like_input(job);
           },
       .reach = Operation::Reach::a_batch,
       .build = build,
       .sample = {{{"diameter", 5}, {"sigma_colour", 25}, {"sigma_space", 3}}, "94bd762f016082c0"},
       .cases = {{{u8, 3}, {{"diameter", 9}, {"border", "constant"}, {"border_value", 99}}},
                 {{u8, 4}, {{"diameter", 2}, {"border", "wrap"}}},
                 {{u8, 1}, {{"diameter", 0}, {"sigma_space", 6}}},
                 {{u16, 4}, {{"sigma_colour", 9000}, {"border", "repeat"}}},
                 {{f32, 1}}}}};
}

}  // namespace bifovea::bilateral_operations
