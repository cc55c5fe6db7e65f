#include "per_pixel/step.hpp"

#include <bifovea/internal/text.hpp>

namespace bifovea::detail {
namespace {

void require_pixel_element(std::string_view what, ElementType element) {
  if (element != ElementType::u32 && element != ElementType::u64) return;
  throw ParameterError(concat(what, " is ", name_of(element),
                              ", which does not fit the int that expressions compute with"));
}

std::vector<PerPixel::Operand> in_order(const Expression& expression,
                                        const PerPixel::Operands& given) {
  for (const auto& entry : given) {
    if (std::ranges::count(expression.names, entry.first) > 0) continue;
    throw ParameterError(concat("the expression has no ", entry.first, "; it takes ",
                                expression.names.empty() ? "nothing" : one_of(expression.names)));
  }
  std::vector<PerPixel::Operand> operands;
  for (const Expression::Term& term : expression.terms) {
    const auto* read = std::get_if<Expression::Read>(&term.what);
    if (read == nullptr) continue;
    const std::string& name = expression.names[read->name];
    const auto found = given.find(name);
    if (found == given.end()) expression.refuse(term.position, name + " was not given");
    if (!read->is_plain() && !std::holds_alternative<DeviceArray>(found->second))
      expression.refuse(term.position, name + " is a number, which has no neighbours or channels");
  }
  operands.reserve(expression.names.size());
  for (const std::string& name : expression.names) operands.push_back(given.find(name)->second);
  return operands;
}

/// An array of one channel serves every channel, and a single image every image of a batch.
ArrayShape common_shape(const Expression& expression, std::span<const PerPixel::Operand> operands) {
  const bool asks_channel = std::ranges::any_of(expression.terms, [](const Expression::Term& term) {
    const auto* call = std::get_if<Expression::Call>(&term.what);
    return call != nullptr && call->function->name == "channel";
  });
  std::optional<ArrayShape> common;
  for (const Expression::Term& term : expression.terms) {
    const auto* read = std::get_if<Expression::Read>(&term.what);
    const auto* array = read != nullptr ? std::get_if<DeviceArray>(&operands[read->name]) : nullptr;
    if (array == nullptr) continue;
    const std::string& name = expression.names[read->name];
    ArrayShape own = array->shape();
    require_pixel_element(name, own.pixel.element);
    if (read->channel) {
      const int* fixed = std::get_if<int>(&expression.terms[*read->channel].what);
      if (fixed != nullptr && (*fixed < 0 || *fixed >= own.pixel.channels))
        expression.refuse(term.position, concat(name, " is ", own, ", with no channel ", *fixed));
      if (fixed != nullptr || !asks_channel) own.pixel.channels = 1;
    }
    if (!common) common = own;
    const auto widens = [](int& all, int one) {
      const bool suits = all == one || all == 1 || one == 1;
      if (suits) all = std::max(all, one);
      return suits;
    };
    if (own.size != common->size || !widens(common->depth, own.depth) ||
        !widens(common->pixel.channels, own.pixel.channels)) {
      expression.refuse(term.position, concat(name, " is ", array->shape(),
                                              ", which does not go with ", *common, " before it"));
    }
  }
  if (!common) throw ParameterError("an expression needs at least one array, to have a size");
  return *common;
}

}  // namespace

PixelStep::PixelStep(std::shared_ptr<const Expression> parsed, ElementType element,
                     const PerPixel::Operands& given)
    : expression(std::move(parsed)),
      operands(in_order(*expression, given)),
      shape(common_shape(*expression, operands).of(element)) {
  require_pixel_element("the result", element);
}

bool PixelStep::is_in_step_with(std::size_t operand) const {
  return std::get<DeviceArray>(operands[operand]).shape().of(shape.pixel.element) == shape &&
         expression->reads_plainly(operand);
}

void PixelStep::set_result(const DeviceArray& array) {
  require_shape("the result", array.shape(), shape);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const auto* read = std::get_if<DeviceArray>(&operands[i]);
    if (read == nullptr || !overlap(read->region(), array.region())) continue;
    if (is_same_array(*read, array) && is_in_step_with(i)) continue;
    throw ParameterError(concat("the result overlaps ", expression->names[i],
                                ", and would overwrite elements that are still to be read"));
  }
  result = array;
}

bool is_same_array(const DeviceArray& a, const DeviceArray& b) {
  return a.region().allocation == b.region().allocation && a.region().offset == b.region().offset &&
         a.shape() == b.shape() && a.pitch() == b.pitch() &&
         (a.region().depth == 1 || a.slice_pitch() == b.slice_pitch());
}

}  // namespace bifovea::detail
