#include "labels/message_passer.hpp"

#include <bit>
#include <utility>

#include "core/pixel_grid.hpp"

namespace bifovea::labels {
namespace {

constexpr int message_bits = 14;
/// Below this, the terms of a move and the sums of messages fit 32 bits.
constexpr std::int64_t pair_cost_limit = 1 << 25;
constexpr int passes_between_looks = 8;

}  // namespace

MessagePasser::MessagePasser(const Device& device, Size size, int labels)
    : size_(size),
      span_(std::max<int>(std::bit_ceil<unsigned>(labels), 4)),
      scale_{labels},
      program_(Program::built_in(device, "labels/messages.cl",
                                 {{"GROUP_SIZE", std::max(span_, 64)}, {"SPAN", span_}})),
      find_weights_(program_.kernel("find_weights")),
      start_(program_.kernel("start_messages").with_cost(40.0 * labels)),
      pass_(program_.kernel("pass_messages")),
      choose_(program_.kernel("choose_labels").with_cost(20.0 * labels)),
      weight_range_(device, 2),
      tables_(device, std::size_t{2} * labels * labels),
      costs_(device, size.area() * labels),
      messages_(device, size.area() * labels) {}

void MessagePasser::prepare(Queue& queue, const TableEnergy& energy) {
  queue.upload(std::array{0, 0}, weight_range_);
  energy.launch(queue, find_weights_, pixel_grid(find_weights_, size_), weight_range_);
  const std::vector<std::int32_t> weights = queue.download(weight_range_);
  if (weights[0] > 0)
    throw ParameterError(detail::concat("a weight cannot be negative, but one is ", -weights[0]));
  const HostImage<std::int32_t> table = queue.download(energy.energy.pairwise);
  const auto [least, greatest] = std::ranges::minmax(table.pixels());
  const std::int64_t weight = std::max(weights[1], 1);
  const std::int64_t largest = std::max(-std::int64_t{least}, std::int64_t{greatest});
  if (weight * largest >= pair_cost_limit) {
    throw ParameterError(detail::concat("a pair cost of ", largest, " times a weight of ", weight,
                                        " could overflow; their product must be below ",
                                        pair_cost_limit));
  }

  const int count = scale_.labels;
  const int bits = std::bit_width(static_cast<std::uint64_t>(weight * (greatest - least)));
  scale_ = {count, std::max(message_bits - bits, 0), std::max(bits - message_bits, 0)};
  scale_.greatest = (greatest - least) << scale_.up;
  for (int a = 0; a < count; ++a) {
    for (int b = 0; b < count; ++b) {
      if (table(b, a) < greatest)
        scale_.reach = std::max(scale_.reach, std::min(std::abs(a - b), count - std::abs(a - b)));
    }
  }
  scale_.taps = std::min(2 * scale_.reach + 1, count);
  std::vector<std::int32_t> tables(tables_.size());
  for (int tap = 0; tap < scale_.taps; ++tap) {
    for (int to = 0; to < count; ++to) {
      const int from = (to - scale_.reach + tap + count) % count;
      tables[tap * count + to] = (table(to, from) - least) << scale_.up;
      tables[(scale_.taps + tap) * count + to] = (table(from, to) - least) << scale_.up;
    }
  }
  queue.upload(tables, tables_);
}

void MessagePasser::run(Queue& queue, const TableEnergy& energy, const Image<std::int32_t>& labels,
                        const MinimiseOptions& options) const {
  energy.launch(queue, start_, pixel_grid(start_, size_), scale_, costs_, messages_);
  const int lines_in_group = pass_.group_size() / span_;
  const double step_cost = 200 + 12.0 * scale_.taps;
  const std::array passes{pass_.with_cost(step_cost * size_.width),
                          pass_.with_cost(step_cost * size_.height)};
  std::optional<Event> earlier;
  for (int pass = 0; pass < options.passes; ++pass) {
    for (const int axis : {0, 1}) {
      const Grid grid{detail::divide_up(axis == 0 ? size_.height : size_.width, lines_in_group), 1};
      energy.launch(queue, passes[axis], grid, scale_, axis, tables_, costs_, messages_);
    }
    if (!options.cancelled || pass % passes_between_looks != 0) continue;
    // Waiting for the look before this one keeps the device busy.
    if (const auto look = std::exchange(earlier, queue.mark())) look->wait();
    if (options.cancelled()) throw Cancelled("the labelling was cancelled");
  }
  queue.launch(choose_, pixel_grid(choose_, size_), size_, scale_.labels, costs_, messages_,
               labels);
}

}  // namespace bifovea::labels
