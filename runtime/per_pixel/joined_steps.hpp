#pragma once

#include "per_pixel/step.hpp"

namespace bifovea::detail {

/// Steps of one shape, as one launch of kernels_cl/runtime/per_pixel.cl. A step gets the results of
/// earlier ones from registers.
class JoinedSteps {
 public:
  /// With a reduction there is one step, and it has no result. The steps must outlive this.
  explicit JoinedSteps(std::span<const PixelStep* const> steps,
                       std::optional<Reduction> reduction = {});

  /// Throws a ParameterError if an expression does not suit its operands' types.
  [[nodiscard]] Macros macros() const;
  [[nodiscard]] Kernel compile(const Device& device) const;

  [[nodiscard]] Grid grid() const;
  /// Whether a reduction's totals are floats. Else they are 64-bit integers.
  [[nodiscard]] bool totals_floats() const;
  /// A reduction needs room for the total of each group.
  void launch(Queue& queue, const Kernel& kernel, const Buffer<std::byte>* totals = nullptr) const;

 private:
  struct Parameter {
    PerPixel::Operand operand;
    bool is_written = false;
    bool is_in_runs = false;
  };
  /// Where a step gets an operand: from that parameter, or from the result of that step.
  struct Origin {
    std::size_t index;
    bool is_a_step;
  };
  class Writer;

  Origin origin_of(std::size_t step, std::size_t operand);

  std::span<const PixelStep* const> steps_;
  std::optional<Reduction> reduction_;
  std::vector<Parameter> parameters_;
  std::vector<std::vector<Origin>> origins_;
  int run_ = 0;
};

}  // namespace bifovea::detail
