// The descriptions of operations and parameters as plain Python values, for scripts/generate/.
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/operation.hpp>

#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

template <class... Fields>
nb::object record(Fields&&... fields) {
  return nb::module_::import_("types").attr("SimpleNamespace")(std::forward<Fields>(fields)...);
}

nb::list descriptions_of(const std::vector<Parameter>& parameters) {
  constexpr std::array kinds{"flag",   "integer", "number",   "choice",   "size",    "box",  "taps",
                             "matrix", "element", "clean_up", "geometry", "weights", "model"};
  nb::list all;
  for (const Parameter& one : parameters) {
    // The classes of the other kinds do not exist until the package has been generated.
    const bool is_plain =
        one.default_value.has_value() && one.default_value.kind() <= ValueKind::matrix;
    all.append(
        record("name"_a = one.name, "help"_a = one.help,
               "kind"_a = one.name == "dtype" ? "dtype" : kinds.at(static_cast<int>(one.kind)),
               "rules"_a = one.rules(), "choices"_a = one.choices,
               "default"_a = is_plain ? write_value(one.default_value) : nb::none(),
               "is_required"_a = one.is_required, "may_be_none"_a = one.may_be_none,
               "is_keyword"_a = one.is_keyword, "flag"_a = one.flag));
  }
  return all;
}

nb::list describe_operations() {
  nb::list all;
  for (const Operation& one : operations()) {
    nb::list inputs;
    for (const Operation::Input& input : one.inputs) {
      nb::list elements;
      for (const ElementType element : input.elements) elements.append(name_of(element));
      inputs.append(record("name"_a = input.name, "elements"_a = elements,
                           "channels"_a = input.channels, "is_optional"_a = input.is_optional));
    }
    all.append(record("name"_a = one.name, "summary"_a = one.summary, "details"_a = one.details,
                      "inputs"_a = inputs, "parameters"_a = descriptions_of(one.parameters),
                      "python_class"_a = one.python_class, "gives_list"_a = one.gives_list,
                      "python_table"_a = one.python_table,
                      "takes_disparity"_a = one.takes_disparity,
                      "gives_disparity"_a = one.gives_disparity));
  }
  return all;
}

nb::list describe_tables() {
  nb::list all;
  for (const ParameterTable* table : parameter_tables()) {
    all.append(record("name"_a = table->name, "summary"_a = table->summary,
                      "parameters"_a = descriptions_of(table->parameters)));
  }
  return all;
}

}  // namespace

void bind_descriptions(nb::module_& module) {
  module.def("describe_operations", describe_operations);
  module.def("describe_tables", describe_tables);
}

}  // namespace bifovea::python
