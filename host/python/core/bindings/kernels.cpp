// Users' own expressions and kernels.
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <bifovea/internal/untyped.hpp>
#include <bifovea/per_pixel.hpp>

#include "python/core/bindings.hpp"
#include "python/core/pixels.hpp"

namespace bifovea::python {
namespace {

using detail::KernelParameter;

PerPixel::Operands read_operands(const nb::dict& given) {
  PerPixel::Operands operands;
  for (const auto [key, value] : given) {
    std::string name = nb::str(key).c_str();
    if (nb::isinstance<Pixels>(value)) {
      operands.emplace(std::move(name), nb::cast<const Pixels&>(value).to_read());
    } else if (nb::isinstance<nb::float_>(value)) {
      operands.emplace(std::move(name), static_cast<float>(nb::cast<double>(value)));
    } else {
      const int whole = read<int>(value, name.c_str());
      operands.emplace(std::move(name), whole);
    }
  }
  return operands;
}

Pixels run_expression(const PerPixel& self, const Device& device, const nb::dict& given,
                      const Pixels* out) {
  const PerPixel::Operands operands = read_operands(given);
  std::optional<DeviceArray> result;
  if (out != nullptr) result = out->to_write("out");
  enqueue_on(device, [&](Queue& queue) {
    if (result) return self.run(queue, operands, *result);
    result = self.run(queue, operands);
  });
  return {*result};
}

std::vector<Total> reduce_expression(const PerPixel& self, const Device& device,
                                     const nb::dict& given, int reduction) {
  const PerPixel::Operands operands = read_operands(given);
  std::vector<Total> totals;
  enqueue_on(device,
             [&](Queue& queue) { totals = self.reduce(queue, Reduction(reduction), operands); });
  return totals;
}

nb::object describe_parameters(const Kernel& kernel) {
  const auto parameters = detail::parameters_of(kernel);
  if (!parameters) return nb::none();
  constexpr std::array kinds{"value", "pointer", "image", "array"};
  nb::list all;
  for (const KernelParameter& one : *parameters) {
    const char* numbers = one.numbers == detail::Numbers::floats     ? "f"
                          : one.numbers != detail::Numbers::integers ? ""
                          : one.is_unsigned                          ? "u"
                                                                     : "i";
    all.append(nb::make_tuple(one.name, one.type_name, kinds[static_cast<int>(one.kind)], numbers,
                              one.bytes));
  }
  return all;
}

void pass_pixels(const KernelParameter& parameter, const Pixels& pixels,
                 std::vector<detail::Argument>& arguments) {
  using Kind = KernelParameter::Kind;
  const DeviceArray& array =
      parameter.is_written ? pixels.to_write(parameter.name) : pixels.to_read();
  const detail::Region& at = array.region();
  const std::size_t first = arguments.size();
  arguments.resize(first + (parameter.kind == Kind::array   ? 4
                            : parameter.kind == Kind::image ? 3
                                                            : 1));
  if (parameter.kind == Kind::pointer) {
    const bool has_gaps = (at.rows > 1 && at.pitch != at.row_bytes) ||
                          (at.depth > 1 && at.slice_pitch != at.rows * at.row_bytes);
    if (at.offset != 0 || has_gaps) {
      throw ParameterError(detail::concat(
          parameter.name,
          " is a plain pointer, but the array is a view or has padded rows; declare it as IMAGE(",
          parameter.type_name, ", ", parameter.name, "), or pass an array of one dimension"));
    }
    arguments[first].allocation = at.allocation;
    return;
  }
  const std::size_t unit = parameter.bytes != 0 ? parameter.bytes : bytes_in(array.pixel().element);
  if (at.offset % unit != 0 || at.pitch % unit != 0 ||
      (at.depth > 1 && at.slice_pitch % unit != 0)) {
    throw ParameterError(detail::concat("the rows of ", parameter.name, " do not start on a whole ",
                                        parameter.type_name, "; pass its copy()"));
  }
  detail::pass_region(at, detail::Numbers::unknown, unit, parameter.kind == Kind::array,
                      &arguments[first]);
}

struct OwnKernel {
  /// bifovea/_program.py has checked each against its parameter, and made bytes of the values.
  void launch(int x, int y, int z, const nb::list& given) const {
    std::vector<detail::Argument> arguments;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i].kind != KernelParameter::Kind::value) {
        pass_pixels(parameters[i], nb::cast<const Pixels&>(given[i]), arguments);
        continue;
      }
      const auto bytes = nb::cast<nb::bytes>(given[i]);
      detail::require_range(("the size of " + parameters[i].name).c_str(), bytes.size(), 1,
                            detail::Argument::max_value_bytes);
      arguments.emplace_back().value_bytes = bytes.size();
      std::memcpy(arguments.back().value.data(), bytes.c_str(), bytes.size());
    }
    enqueue_on(device, [&](Queue& queue) {
      detail::launch_untyped(queue, kernel, {x, y, z}, arguments);
    });
  }

  Device device;
  Kernel kernel;
  std::vector<KernelParameter> parameters =
      detail::parameters_of(kernel).value_or(std::vector<KernelParameter>());
};

void bind_programs(nb::module_& module) {
  module.def("first_inexact_word", detail::first_inexact_word);
  nb::class_<Program>(module, "Program")
      .def("__init__", [](Program* self, const Device& device, const std::string& name,
                          const std::string& source, const Macros& macros) {
        require_same_process();
        construct(self, device, name, source, Defines(), macros);
      });
  nb::class_<OwnKernel>(module, "Kernel")
      .def("__init__",
           [](OwnKernel* self, const Device& device, const Program& program,
              const std::string& name) {
             require_same_process();
             without_gil([&] { new (self) OwnKernel{device, program.kernel(name)}; });
           })
      .def("group_size", [](const OwnKernel& self) { return self.kernel.group_size(); })
      .def("parameters", [](const OwnKernel& self) { return describe_parameters(self.kernel); })
      .def("launch", &OwnKernel::launch);
}

}  // namespace

void bind_kernels(nb::module_& module) {
  nb::class_<PerPixel>(module, "PerPixel")
      .def("__init__",
           [](PerPixel* self, const std::string& expression, const std::string& dtype) {
             new (self) PerPixel(expression, element_named(dtype, "dtype"));
           })
      .def("names", &PerPixel::names)
      .def("run", run_expression, "device"_a, "operands"_a, any("out"))
      .def("reduce", reduce_expression);
  bind_programs(module);
}

}  // namespace bifovea::python
