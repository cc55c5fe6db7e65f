#include "labels/message_passer.hpp"

namespace bifovea {

struct LabelMinimiser::State {
  ArrayShape costs;
  int layers;
  labels::MessagePasser passer;
  labels::Expander expander;
};

LabelMinimiser::LabelMinimiser(const Device& device, Size size, int labels) {
  // The messages, of 8 bytes for each cost, must fit one buffer.
  constexpr long long most_costs = (1LL << 29) - 1;
  detail::require_range("the number of labels", labels, 1, most_labels);
  const std::size_t costs = detail::checked_image_size(size).area() * labels;
  detail::require_range("the pixels times the labels", static_cast<long long>(costs), 1,
                        most_costs);
  const int layers = labels::Expander::layers_for(size, labels);
  device.require_memory(labels::Expander::bytes_needed(size, labels, layers) +
                            costs * labels::MessagePasser::bytes_for_each_cost,
                        detail::concat("choosing among ", labels, " labels on ", size));
  state_ = std::make_unique<State>(State{{{ElementType::i32}, size, labels},
                                         layers,
                                         {device, size, labels},
                                         {device, size, labels, layers, false}});
}

LabelMinimiser::LabelMinimiser(LabelMinimiser&& other) noexcept = default;
LabelMinimiser& LabelMinimiser::operator=(LabelMinimiser&& other) noexcept = default;
LabelMinimiser::~LabelMinimiser() = default;

Minimum LabelMinimiser::run(Queue& queue, const LabelEnergy& energy,
                            const Image<std::int32_t>& labels, const MinimiseOptions& options) {
  auto& [costs, layers, passer, expander] = *state_;
  detail::require_shape("the costs", energy.costs.shape(), costs);
  detail::require_size("the table of pair costs", energy.pairwise.size(),
                       {costs.depth, costs.depth});
  if (energy.right) detail::require_size("right", energy.right->size(), costs.size);
  if (energy.down) detail::require_size("down", energy.down->size(), costs.size);
  detail::require_size("the image of labels", labels.size(), costs.size);
  labels::validate(options, costs.size);

  const labels::TableEnergy table(energy);
  passer.prepare(queue, table);
  if (!options.start) passer.run(queue, table, expander.labels(), options);
  const std::vector windows(detail::divide_up(costs.depth, layers),
                            Rect{0, 0, costs.size.width, costs.size.height});
  const Minimum found = expander.run(queue, table, windows, options);
  queue.copy(expander.labels(), labels);
  queue.finish();
  return found;
}

}  // namespace bifovea
