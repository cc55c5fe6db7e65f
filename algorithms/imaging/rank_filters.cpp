// Morphology and MedianFilter: their operations, built for one size of grey image.
#include <bifovea/operation.hpp>

#include "imaging/filter_stages.hpp"

namespace bifovea {
namespace {

class OperationStages final : public imaging::FilterStages {
 public:
  OperationStages(const Device& device, Size size, const char* name, Settings settings)
      : operation_(device, name, {{{ElementType::u8, 1}, size}}, std::move(settings)) {}

  void run(Queue& queue, const Image<std::uint8_t>& input,
           const Image<std::uint8_t>& output) const override {
    operation_.run(queue, {input}, {output});
  }

 private:
  BuiltOperation operation_;
};

const char* operation_for(Morphology::Operation operation) {
  detail::require_range("the operation", operation, Morphology::erode, Morphology::close);
  return std::array{"erode", "dilate", "opening", "closing"}.at(operation);
}

}  // namespace

Morphology::Morphology(const Device& device, Size size, Operation operation, const Element& element)
    : Filter(device, size,
             std::make_unique<OperationStages>(device, size, operation_for(operation),
                                               Settings{{"element", element}})) {}

MedianFilter::MedianFilter(const Device& device, Size size, int side)
    : Filter(device, size,
             std::make_unique<OperationStages>(device, size, "median", Settings{{"side", side}})) {}

}  // namespace bifovea
