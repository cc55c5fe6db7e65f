#include "imaging/clean_up_stage.hpp"
#include "imaging/filter_stages.hpp"

namespace bifovea {
namespace {

using imaging::CleanUpStage;

class CleanerStages final : public imaging::FilterStages {
 public:
  CleanerStages(const Device& device, Size size, const CleanUp& clean_up)
      : bits_(device, size), stage_(device, size, clean_up, CleanUpStage::Set::above_zero) {}

  void run(Queue& queue, const Image<std::uint8_t>& input,
           const Image<std::uint8_t>& output) const override {
    stage_.run(queue, input, bits_);
    stage_.unpack(queue, bits_, output);
  }

 private:
  imaging::BitMask bits_;
  CleanUpStage stage_;
};

}  // namespace

CleanUp CleanUp::classic() {
  // Two dilations by 3x3 are one by 5x5.
  return {{{erode, 3}, {median, 3}, {dilate, 5}}};
}

void CleanUp::validate() const {
  detail::require_range("the number of clean-up steps", std::ssize(steps), 0, most_steps);
  int reach = 0;
  for (const auto& [operation, side] : steps) {
    detail::require_range("a clean-up step's operation", operation, erode, median);
    detail::require_range("a clean-up step's side", side, 1, 2 * most_reach + 1);
    if (operation == median && (side < 3 || side > 9 || side % 2 == 0))
      throw ParameterError(detail::concat("the side of a median must be 3, 5, 7 or 9, not ", side));
    reach += side / 2;
  }
  detail::require_range("the clean-up's reach, the sum of its half sides,", reach, 0, most_reach);
}

MaskCleaner::MaskCleaner(const Device& device, Size size, const CleanUp& clean_up)
    : Filter(device, size, std::make_unique<CleanerStages>(device, size, clean_up)) {}

}  // namespace bifovea
