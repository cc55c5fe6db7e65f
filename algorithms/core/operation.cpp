// The list of operations, and the checks of what one is given.
#include <algorithm>

#include <bifovea/internal/text.hpp>
#include <bifovea/operation.hpp>

namespace bifovea {

/// cmake/Layers.cmake writes it, from the names of the files *_operations.cpp.
std::vector<Operation> collect_operations();

namespace {

void check_input(const std::string& operation, const Operation::Input& input,
                 const ArrayShape& shape) {
  shape.validate();
  std::vector<std::string> words;
  if (std::ranges::count(input.elements, shape.pixel.element) == 0) {
    for (const ElementType element : input.elements) words.emplace_back(name_of(element));
    throw ParameterError(detail::concat("the ", input.name, " of ", operation, " must be ",
                                        detail::one_of(words), ", not ",
                                        name_of(shape.pixel.element)));
  }
  if (std::ranges::count(input.channels, shape.pixel.channels) > 0) return;
  for (const int count : input.channels) words.push_back(std::to_string(count));
  throw ParameterError(
      detail::concat("the ", input.name, " of ", operation, " must have ", detail::one_of(words),
                     words.back() == "1" ? " channel" : " channels", ", not ", shape.pixel.channels,
                     shape.pixel.channels == 3 ? "; to_grey makes it grey" : ""));
}

}  // namespace

std::vector<PixelType> Operation::Input::pixel_types() const {
  std::vector<PixelType> all;
  for (const ElementType element : elements) {
    for (const int count : channels) all.push_back({element, count});
  }
  return all;
}

Operation::Job Operation::job_for(std::vector<ArrayShape> shapes, Settings settings) const {
  const std::size_t fewest = inputs.size() - (inputs.back().is_optional ? 1 : 0);
  if (shapes.size() < fewest || shapes.size() > inputs.size()) {
    throw ParameterError(
        detail::concat("the number of arrays for ", name, " must be ",
                       fewest < inputs.size() ? detail::concat(fewest, " or ") : "", inputs.size(),
                       ", not ", shapes.size()));
  }
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    check_input(name, inputs[i], shapes[i]);
    if (shapes[i].depth == shapes[0].depth) continue;
    throw ParameterError(detail::concat("the ", inputs[i].name, " of ", name, " must have ",
                                        shapes[0].depth, " slices like its ", inputs[0].name,
                                        ", not ", shapes[i].depth));
  }
  return {std::move(shapes), settle(name, parameters, std::move(settings))};
}

const std::vector<Operation>& operations() {
  static const std::vector<Operation> all = [] {
    std::vector<Operation> collected = collect_operations();
    std::ranges::sort(collected, {}, &Operation::name);
    for (Operation& operation : collected) {
      if (operation.build_table) {
        operation.waits = true;
        operation.results = [](const Operation::Job&) { return std::vector<ArrayShape>(); };
      }
      if (!operation.results)
        operation.results = [](const Operation::Job& job) { return std::vector{job.input()}; };
    }
    return collected;
  }();
  return all;
}

const Operation& find_operation(std::string_view name) {
  const auto found = std::ranges::find(operations(), name, &Operation::name);
  if (found != operations().end()) return *found;
  std::vector<std::string> names;
  for (const Operation& operation : operations()) names.push_back(operation.name);
  throw ParameterError(
      detail::concat("there is no operation \"", name, "\"; it must be ", detail::one_of(names)));
}

}  // namespace bifovea
