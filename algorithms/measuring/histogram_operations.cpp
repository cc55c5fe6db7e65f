// Histograms and statistics.
#include <algorithm>
#include <cmath>
#include <limits>

#include "core/operation_kit.hpp"
#include "measuring/counter.hpp"
#include "measuring/ranks.hpp"

namespace bifovea::histogram_operations {
namespace {

using enum ElementType;
using namespace measuring;
using Job = Operation::Job;

/// The settings, with their defaults for the image's type.
struct Span {
  int bins;
  double low, high;
  bool holds_high;
};

Span span_of(const Job& job) {
  const ElementType element = job.input().pixel.element;
  const auto low = job.get<std::optional<double>>("low");
  const auto high = job.get<std::optional<double>>("high");
  const double values = std::ldexp(1.0, 8 * bytes_in(element));
  const double least = kind_of(element) == 'i' ? -values / 2 : 0;
  Span span{256, low.value_or(least), high.value_or(holds_floats(element) ? 1 : least + values),
            holds_floats(element) && !high};
  if (!std::isfinite(span.high - span.low) || span.high - span.low < 1e-290) {
    throw ParameterError(
        detail::concat("a histogram's low and high must be finite, and low the "
                       "lesser, not ",
                       span.low, " and ", span.high));
  }
  if (const double each = std::ceil(span.high - span.low);
      !holds_floats(element) && (each <= max_image_side || each == 65536)) {
    span.bins = static_cast<int>(each);
  }
  span.bins = job.get<std::optional<int>>("bins").value_or(span.bins);
  if (span.bins > max_image_side && span.bins % 2 != 0) {
    throw ParameterError(detail::concat("more than ", max_image_side,
                                        " bins must be an even number, not ", span.bins));
  }
  return span;
}

std::vector<ArrayShape> histogram_shape(const Job& job) {
  const int bins = span_of(job).bins;
  const int in_a_row = bins > max_image_side ? 2 : 1;
  return {{{u32}, {in_a_row * job.input().pixel.channels, bins / in_a_row}, job.input().depth}};
}

/// As the kernel takes them. Edges above every rank are left out, since their bins stay empty.
std::vector<int> edges_of(const Span& span, ElementType element) {
  constexpr std::int64_t most = std::numeric_limits<int>::max();
  std::vector<int> edges;
  for (int bin = 0; bin < span.bins; ++bin) {
    const double edge = span.low + (span.high - span.low) * bin / span.bins;
    const std::int64_t rank = least_rank_above(edge, element, true);
    if (rank <= most) edges.push_back(static_cast<int>(rank));
  }
  const std::int64_t last = least_rank_above(span.high, element, !span.holds_high) - 1;
  if (edges.empty() || last < edges[0]) return {1, 0};
  edges.push_back(static_cast<int>(last));
  return edges;
}

Operation::Launcher build_histogram(const Device& device, const Job& job) {
  const ArrayShape shape = job.input();
  const Span span = span_of(job);
  Bins bins = Bins::finest_for(shape.pixel.element);
  std::vector<int> edges;
  if (bins.rule != Bins::by_value || span.bins != bins.count || span.low != bins.first ||
      span.high != bins.first + bins.count) {
    edges = edges_of(span, shape.pixel.element);
    bins = {span.bins, Bins::by_edges, static_cast<int>(edges.size()) - 1,
            static_cast<float>(span.low), static_cast<float>(span.bins / (span.high - span.low))};
  }
  const Counter counter(device, shape, bins, {shape.size}, std::move(edges));
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    counter.run(queue, inputs[0]);
    counter.lay_out(queue, results[0]);
  };
}

Operation histogram() {
  return {
      .name = "histogram",
      .summary = "How many elements of each channel fall in each bin, as OpenCV's calcHist.",
      .details =
          "The result is uint32, with a row for each bin and a column for each channel. By default "
          "an image of 8 or 16 bits has a bin for each value, and floats have 256 from 0 to 1, "
          "with 1 itself in the last. Elements outside the bins, and NaN, are not counted. An "
          "array has at most 32768 rows, so of more bins two share each row.",
      .inputs = {{"image", {u8, u16, i16, i32, f16, f32}, any_channels}},
      .parameters = {Parameter::optional("bins", ValueKind::integer,
                                         "How many equal bins. By default one for each integer, "
                                         "if those are at most 32768 or just 65536, and else 256")
                         .from(1, 65536),
                     Parameter::optional("low", ValueKind::number, "Where the first bin starts"),
                     Parameter::optional("high", ValueKind::number,
                                         "Where the last bin ends. This value is not counted")},
      .results = histogram_shape,
      .reach = Operation::Reach::a_batch,
      .build = build_histogram,
      .sample = {.checksum = "873b9413ae47ab6b"},
      .cases = {{{u8, 3}},
                {{u8, 1}, {{"bins", 7}, {"low", 20}, {"high", 200.5}}},
                {{u16, 2}, {{"bins", 5000}}},
                {{i16, 1}, {{"low", -2000}, {"high", 2000}}},
                {{i32, 4}, {{"bins", 37}, {"low", -100.5}, {"high", 1e10}}},
                {{f16, 1}},
                {{f32, 3}, {{"low", -100}, {"high", 30}}}}};
}

Operation::Tabulator build_statistics(const Device& device, const Job& job) {
  const ArrayShape shape = job.input();
  const Tallier tallier(device);
  const Buffer<Tally> on_device(device, shape.pixel.channels);
  return [=](Queue& queue, Operation::Arrays inputs) {
    tallier.find_extremes(queue, inputs[0], on_device);
    tallier.add_sums(queue, inputs[0], on_device);
    const std::vector<Tally> tallies = queue.download(on_device);
    ResultTable table{{}, shape.pixel.channels};
    add_intensity_columns(table, tallies, shape.pixel.element);
    const auto add_place = [&](const std::string& end, std::uint32_t complement) {
      const auto place = static_cast<int>(~complement);
      const int x = place % shape.size.width, y = place / shape.size.width;
      table.columns[end + "_x"].push_back(complement == 0 ? -1 : x);
      table.columns[end + "_y"].push_back(complement == 0 ? -1 : y);
    };
    for (const Tally& tally : tallies) {
      table.columns["pixels"].push_back(tally.count[0]);
      add_place("min", tally.first_lowest);
      add_place("max", tally.first_highest);
    }
    return table;
  };
}

Operation statistics() {
  return {.name = "statistics",
          .summary =
              "The extremes, mean and deviation of each channel, as OpenCV's minMaxLoc and "
              "meanStdDev.",
          .details =
              "It waits, and gives `min`, `max`, `mean`, `std`, `sum`, the first places "
              "`min_at` and `max_at`, and the number of `pixels` that counted. NaN and the "
              "infinities do not count.",
          .inputs = {{"image", {u8, u16, i16, i32, f16, f32, boolean}, any_channels}},
          .build_table = build_statistics,
          .sample = {.checksum = "cc98d045751d6bda"},
          .python_table = "Statistics"};
}

}  // namespace

std::vector<Operation> describe() {
  return {histogram(), statistics()};
}

}  // namespace bifovea::histogram_operations
