#pragma once

#include <bifovea/operation.hpp>

namespace bifovea::detail {

/// An operation on single images that lie in host memory. Where memory is unified they are read in
/// place, and elsewhere they go through pinned memory.
class HostOperation {
 public:
  HostOperation(const Device& device, std::string_view name, std::vector<ArrayShape> inputs,
                Settings settings);

  [[nodiscard]] const BuiltOperation& built() const { return built_; }

  /// Waits. The results are valid until the next call.
  const std::vector<HostArray>& run(Queue& queue, const std::vector<HostArray>& inputs);

 private:
  BuiltOperation built_;
  std::vector<std::optional<SharedRegion>> staged_inputs_;
  std::vector<SharedRegion> staged_results_;
  std::vector<HostArray> results_;
};

}  // namespace bifovea::detail
