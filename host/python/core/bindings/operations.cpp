// The one binding that serves every operation.
#include <nanobind/stl/vector.h>

#include <bifovea/operation.hpp>
#include <bifovea/smoothing.hpp>

#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

/// It is built at its first call, and again when its inputs' shapes change.
struct BoundOperation : Bound {
  BoundOperation(const Device& device, const Operation* described, Settings chosen)
      : Bound(device), operation(*described), settings(std::move(chosen)) {
    for (const Operation::Input& input : operation.inputs) takes.push_back(input.pixel_types());
  }

  nb::object run(const nb::tuple& arrays, nb::handle out) {
    Call call(session);
    std::vector<const Operand*> inputs, results;
    std::vector<ArrayShape> shapes;
    for (std::size_t i = 0; i < takes.size(); ++i) {
      if (operation.inputs[i].is_optional && nb::handle(arrays[i]).is_none()) break;
      inputs.push_back(&call.input(arrays[i], operation.inputs[i].name.c_str(), takes[i]));
      shapes.push_back(inputs.back()->array.shape());
    }
    if (!built || built->input_shapes() != shapes) {
      without_gil([&] {
        built.reset();
        built.emplace(session.device(), operation.name, shapes, settings);
      });
    }
    if (operation.build_table) {
      std::vector<ResultTable> tables;
      call.run([&](Queue& queue) { tables = built->tabulate(queue, on_device(inputs)); });
      return write_table(std::move(tables[0]));
    }
    for (const ArrayShape& shape : built->result_shapes())
      results.push_back(&call.output(out, shape.pixel, shape.size));
    call.run([&](Queue& queue) { built->run(queue, on_device(inputs), on_device(results)); });
    if (!operation.gives_list) return results[0]->result;
    nb::list all;
    for (const Operand* result : results) all.append(result->result);
    return all;
  }

  static std::vector<DeviceArray> on_device(const std::vector<const Operand*>& operands) {
    std::vector<DeviceArray> arrays;
    for (const Operand* operand : operands)
      arrays.emplace_back(operand->region, operand->array.form);
    return arrays;
  }

  const Operation& operation;
  Settings settings;
  std::vector<std::vector<PixelType>> takes;
  std::optional<BuiltOperation> built;
};

}  // namespace

nb::tuple write_table(ResultTable table) {
  nb::dict columns;
  for (auto& [name, values] : table.columns) {
    columns[name.c_str()] = nb::bytearray(values.data(), values.size() * sizeof(double));
    values = {};
  }
  return nb::make_tuple(table.channels, columns);
}

Settings read_settings(const Operation& operation, const nb::dict& given) {
  Settings settings;
  for (const Parameter& parameter : operation.parameters) {
    const char* name = parameter.name.c_str();
    if (given.contains(name)) settings[name] = read_value(parameter, given[name]);
  }
  return settle(operation.name, operation.parameters, settings);
}

void bind_operations(nb::module_& module) {
  nb::class_<BoundOperation, Bound>(module, "Operation")
      .def("__init__",
           [](BoundOperation* self, const Device& device, const std::string& name,
              const nb::dict& settings) {
             const Operation& operation = find_operation(name);
             construct(self, device, &operation, read_settings(operation, settings));
           })
      .def("run", &BoundOperation::run, "arrays"_a, any("out"));
  module.def("check_settings", [](const std::string& name, const nb::dict& settings) {
    read_settings(find_operation(name), settings);
  });
  module.def("gaussian_taps",
             [](nb::handle sigma) { return write(gaussian_taps(read<double>(sigma, "sigma"))); });
}

}  // namespace bifovea::python
