#pragma once

#include <bifovea/picture.hpp>

#include "cli/apply/steps.hpp"

namespace bifovea::cli {

/// Steps that run one after another on the device. They are built again when the pictures' shape
/// changes.
class Chain {
 public:
  explicit Chain(std::vector<Step> steps) : steps_(std::move(steps)) {}

  HostArray run(Queue& queue, const Picture& picture);
  HostArray run(Queue& queue, const HostArray& pixels);

 private:
  void build(const Device& device, ArrayShape shape);

  std::vector<Step> steps_;
  std::vector<BuiltOperation> built_;
};

}  // namespace bifovea::cli
