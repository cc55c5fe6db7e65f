#include <bifovea/internal/host_input.hpp>
#include <bifovea/internal/host_operation.hpp>

namespace bifovea::detail {

HostOperation::HostOperation(const Device& device, std::string_view name,
                             std::vector<ArrayShape> inputs, Settings settings)
    : built_(device, name, std::move(inputs), std::move(settings)),
      staged_inputs_(built_.input_shapes().size()) {}

const std::vector<HostArray>& HostOperation::run(Queue& queue,
                                                 const std::vector<HostArray>& inputs) {
  const Device& device = queue.device();
  std::vector<HostRegion> rows;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    require_shape("an input", inputs[i].shape(), built_.input_shapes().at(i));
    rows.push_back(host_region(inputs[i]));
  }
  const std::vector<std::optional<Region>> in_place = lend_regions(device, rows);
  const bool is_lent =
      std::ranges::any_of(in_place, [](const auto& one) { return one.has_value(); });
  const Loan loan(is_lent ? &queue : nullptr);

  std::vector<DeviceArray> from, to;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const ArrayShape& shape = inputs[i].shape();
    std::optional<SharedRegion>& staged = staged_inputs_[i];
    if (!in_place[i]) {
      if (!staged) staged.emplace(device, shape.size, shape.pixel.bytes());
      staged->write(queue, [&](const HostRegion& target) { copy_rows(rows[i], target); });
    }
    from.emplace_back(in_place[i] ? *in_place[i] : staged->region(), shape.pixel);
  }
  for (const ArrayShape& shape : built_.result_shapes()) {
    if (staged_results_.size() == to.size())
      staged_results_.emplace_back(device, shape.size, shape.pixel.bytes());
    if (results_.size() == to.size()) results_.emplace_back(shape);
    to.emplace_back(staged_results_[to.size()].region(), shape.pixel);
  }
  built_.run(queue, from, to);
  for (std::size_t i = 0; i < to.size(); ++i) {
    staged_results_[i].read(
        queue, [&](const HostRegion& source) { copy_rows(source, host_region(results_[i])); });
  }
  return results_;
}

}  // namespace bifovea::detail
