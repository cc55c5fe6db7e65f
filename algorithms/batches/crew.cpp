#include "batches/crew.hpp"

namespace bifovea::batches {

std::vector<std::vector<ArrayShape>> shapes_by_position(const std::vector<Batch>& inputs) {
  std::vector<std::vector<ArrayShape>> positions(inputs.at(0).size());
  for (const Batch& batch : inputs) {
    for (std::size_t i = 0; i < std::min(batch.size(), positions.size()); ++i)
      positions[i].push_back(batch[i].shape());
  }
  return positions;
}

std::size_t memory_for_a_crew(const Device& device) {
  const std::size_t all = device.info().memory_bytes;
  const std::size_t left = all - std::min(all, device.allocated_bytes());
  return std::min(left, device.free_bytes().value_or(left) + device.pooled_bytes()) / 4;
}

void require_same_positions(std::span<const std::vector<ArrayShape>> learnt,
                            std::span<const std::vector<ArrayShape>> given) {
  constexpr const char* advice = "; reset() starts afresh";
  if (learnt.size() != given.size()) {
    throw ParameterError(detail::concat("the batch has ", given.size(), " frames, but there are ",
                                        "models for ", learnt.size(), advice));
  }
  const auto [was, is] = std::ranges::mismatch(learnt, given);
  if (was == learnt.end()) return;
  throw ParameterError(detail::concat("frame ", was - learnt.begin(), " of the batch is ",
                                      is->front(), ", but its model is of ", was->front(), advice));
}

}  // namespace bifovea::batches
