#include <algorithm>
#include <cmath>
#include <numbers>

#include <bifovea/internal/exact_maths.hpp>

#include "core/operation_kit.hpp"
#include "measuring/ranks.hpp"
#include "measuring/tally.hpp"

namespace bifovea::measure_operations {
namespace {

using enum ElementType;
using namespace measuring;

constexpr int most_labels = 1 << 24;
constexpr int strip_rows = 32;

/// A record of regions.cl.
struct Shape {
  std::uint32_t area, not_left, not_top, right, bottom;
  std::uint32_t straight_steps, diagonal_steps, mixed_steps;
  WideWord x, y, xx, xy, yy;
};

/// The mean product of two coordinates' deviations. They are first taken from the box's corner,
/// exactly, so that a small region far from the origin loses no digits.
double covariance(std::uint64_t area, WideWord products, WideWord first, std::uint64_t first_corner,
                  WideWord second, std::uint64_t second_corner) {
  const std::uint64_t a = joined(first) - area * first_corner;
  const std::uint64_t b = joined(second) - area * second_corner;
  const std::uint64_t ab = joined(products) - first_corner * joined(second) - second_corner * a;
  const auto count = static_cast<double>(area);
  return (count * static_cast<double>(ab) - static_cast<double>(a) * static_cast<double>(b)) /
         (count * count);
}

constexpr std::array shape_columns{"label",      "x",          "y",          "w",
                                   "h",          "area",       "cx",         "cy",
                                   "perimeter",  "major_axis", "minor_axis", "eccentricity",
                                   "orientation"};

std::array<double, shape_columns.size()> row_of(int label, const Shape& shape) {
  using std::numbers::pi, std::numbers::sqrt2;
  const std::uint32_t left = ~shape.not_left, top = ~shape.not_top;
  const double area = shape.area;
  const double across = covariance(shape.area, shape.xx, shape.x, left, shape.x, left);
  const double down = covariance(shape.area, shape.yy, shape.y, top, shape.y, top);
  const double both = covariance(shape.area, shape.xy, shape.x, left, shape.y, top);
  const double major =
      (across + down) / 2 + std::sqrt(exact::square((across - down) / 2) + both * both);
  const double minor =
      major > 0 ? std::clamp((across * down - both * both) / major, 0.0, major) : 0;
  return {1.0 * label,
          1.0 * left,
          1.0 * top,
          shape.right + 1.0 - left,
          shape.bottom + 1.0 - top,
          area,
          static_cast<double>(joined(shape.x)) / area,
          static_cast<double>(joined(shape.y)) / area,
          shape.straight_steps + shape.diagonal_steps * sqrt2 + shape.mixed_steps * (1 + sqrt2) / 2,
          4 * std::sqrt(major),
          4 * std::sqrt(minor),
          major > 0 ? std::sqrt(1 - minor / major) : 0,
          across == down && both == 0 ? -pi / 4 : exact::angle_of(2 * both, down - across) / 2};
}

class RegionMeter {
 public:
  explicit RegionMeter(const Device& device)
      : tallier_(device),
        program_(Program::built_in(device, "segmenting/regions.cl")),
        shapes_(program_.kernel("measure_shapes").with_cost(400 * strip_rows)),
        tally_(program_.kernel("tally_regions").with_cost(200 * strip_rows)),
        of_labels_(device, 1) {}

  ResultTable operator()(Queue& queue, Operation::Arrays inputs) const {
    const int highest = highest_label(queue, inputs[0]);
    const Buffer<Shape> on_device(queue.device(), highest);
    tallier_.clear(queue, on_device);
    queue.launch(shapes_, strips(inputs[0].shape()), bytes_of(inputs[0]), Layout(inputs[0].shape()),
                 highest, on_device);
    const bool has_image = inputs.size() > 1;
    const std::vector<Tally> tallies =
        has_image ? tally(queue, inputs[0], highest, inputs[1]) : std::vector<Tally>();
    const std::vector<Shape> shapes = queue.download(on_device);

    ResultTable table{{}, inputs.back().pixel().channels};
    std::array<std::vector<double>, shape_columns.size()> columns;
    std::vector<Tally> kept;
    for (int i = 0; i < highest; ++i) {
      if (shapes[i].area == 0) continue;
      const auto row = row_of(i + 1, shapes[i]);
      for (std::size_t at = 0; at < row.size(); ++at) columns[at].push_back(row[at]);
      for (int channel = 0; has_image && channel < table.channels; ++channel)
        kept.push_back(tallies[i * table.channels + channel]);
    }
    for (std::size_t at = 0; at < columns.size(); ++at)
      table.columns[shape_columns[at]] = std::move(columns[at]);
    if (has_image) add_intensity_columns(table, kept, inputs[1].pixel().element);
    return table;
  }

 private:
  [[nodiscard]] Grid strips(const ArrayShape& shape) const {
    return {detail::divide_up(shape.size.width, shapes_.group_size()),
            detail::divide_up(shape.size.height, strip_rows), shape.pixel.channels};
  }

  /// At least 1.
  int highest_label(Queue& queue, const DeviceArray& labels) const {
    tallier_.find_extremes(queue, labels, of_labels_);
    const int highest = queue.download(of_labels_)[0].highest_rank();
    if (highest <= most_labels) return std::max(highest, 1);
    throw ParameterError(detail::concat("measure takes labels up to ", most_labels, ", not ",
                                        highest, "; number them from 1, as label does"));
  }

  std::vector<Tally> tally(Queue& queue, const DeviceArray& labels, int highest,
                           const DeviceArray& image) const {
    const Buffer<Tally> tallies(queue.device(), std::size_t(highest) * image.pixel().channels);
    tallier_.clear(queue, tallies);
    for (const int summing : {0, 1}) {
      queue.launch(tally_, strips(image.shape()), bytes_of(labels), Layout(labels.shape()), highest,
                   bytes_of(image), Layout(image.shape()), summing, tallies);
    }
    return queue.download(tallies);
  }

  Tallier tallier_;
  Program program_;
  Kernel shapes_, tally_;
  Buffer<Tally> of_labels_;
};

Operation::Tabulator build(const Device& device, const Operation::Job& job) {
  detail::require_size("the image", job.inputs.back().size, job.input().size);
  return RegionMeter(device);
}

/// The blobs of a texture, cut by a grid.
std::vector<HostArray> parcels(Size size, Settings& /*settings*/) {
  const auto label = [&](int x, int y) {
    return samples::texture(x, y, 0) > 115 ? 1 + x / 23 + y / 37 * (size.width / 23 + 1) : 0;
  };
  return {HostArray(samples::painted(size, label)), samples::textured({{u16, 2}, size})};
}

}  // namespace

std::vector<Operation> describe() {
  return {{.name = "measure",
           .summary = "The size, shape and brightness of each labelled region, as scikit-image's "
                      "regionprops.",
           .details = "It waits, and gives a record for each label above 0 that occurs, in order: "
                      "`label`, the box `x`, `y`, `w` and `h`, `area`, the centre `cx` and `cy`, "
                      "`perimeter`, `major_axis`, `minor_axis`, `eccentricity` and `orientation`. "
                      "An image adds the `min`, `max`, `mean`, `std` and `sum` of each channel's "
                      "finite elements. Labels may go up to 2^24.",
           .inputs = {{"labels", {i32, u8, u16, i16, boolean}},
                      {"image", {u8, u16, i16, i32, f16, f32}, any_channels, true}},
           .build_table = build,
           .sample = {.checksum = "f37ffbdab252c3dc", .inputs = parcels},
           .python_table = "Records"}};
}

}  // namespace bifovea::measure_operations
