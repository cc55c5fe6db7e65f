#include <bifovea/reference/operations.hpp>

namespace bifovea::reference {

/// cmake/Layers.cmake writes it, from the names of the files *_references.cpp.
std::vector<Reference> collect_references();

namespace {

using detail::ElementPlace;

/// One slice of it, or with a `channel` one plane.
HostArray part_of(const HostArray& array, int z, std::optional<int> channel) {
  ArrayShape shape = array.shape();
  shape.depth = 1;
  if (channel) shape.pixel.channels = 1;
  return detail::array_of(shape, [&](ElementPlace at) {
    return detail::element_at(array, {at.x, at.y, channel.value_or(at.channel), z});
  });
}

Call call_of(const Operation& operation, std::vector<HostArray> inputs, const Settings& settings) {
  std::vector<ArrayShape> shapes;
  for (const HostArray& input : inputs) shapes.push_back(input.shape());
  const Operation::Job job = operation.job_for(shapes, settings);
  return {job, std::move(inputs), operation.results(job)};
}

std::vector<HostArray> run_on(const Operation& operation, std::vector<HostArray> inputs,
                              const Settings& settings) {
  return reference_of(operation).run(call_of(operation, std::move(inputs), settings));
}

}  // namespace

const Reference& reference_of(const Operation& operation) {
  static const std::vector<Reference> all = collect_references();
  const auto found = std::ranges::find(all, operation.name, &Reference::operation);
  if (found == all.end()) throw ParameterError(operation.name + " has no reference");
  return *found;
}

std::vector<HostArray> run_reference(const Operation& operation,
                                     const std::vector<HostArray>& inputs,
                                     const Settings& settings) {
  const ArrayShape& first = inputs.at(0).shape();
  const int planes = operation.reach == Operation::Reach::one_channel ? first.pixel.channels : 1;
  if (first.depth == 1 && planes == 1) return run_on(operation, inputs, settings);

  std::vector<std::vector<HostArray>> parts;
  for (int i = 0; i < first.depth * planes; ++i) {
    std::vector<HostArray> own;
    for (const HostArray& input : inputs)
      own.push_back(
          part_of(input, i / planes, planes > 1 ? std::optional(i % planes) : std::nullopt));
    parts.push_back(run_on(operation, own, settings));
  }
  std::vector<HostArray> results;
  for (std::size_t i = 0; i < parts[0].size(); ++i) {
    ArrayShape shape = parts[0][i].shape();
    shape.depth = first.depth;
    shape.pixel.channels *= planes;
    results.push_back(detail::array_of(shape, [&](ElementPlace at) {
      return detail::element_at(parts[at.z * planes + at.channel % planes][i],
                                {at.x, at.y, at.channel / planes, 0});
    }));
  }
  return results;
}

std::vector<ResultTable> tabulate_reference(const Operation& operation,
                                            const std::vector<HostArray>& inputs,
                                            const Settings& settings) {
  std::vector<ResultTable> tables;
  for (int z = 0; z < inputs.at(0).shape().depth; ++z) {
    std::vector<HostArray> own;
    own.reserve(inputs.size());
    for (const HostArray& input : inputs) own.push_back(part_of(input, z, std::nullopt));
    tables.push_back(reference_of(operation).tabulate(call_of(operation, own, settings)));
  }
  return tables;
}

}  // namespace bifovea::reference
