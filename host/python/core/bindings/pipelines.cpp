// Tracing a Python function, and comparing devices on one.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include <bifovea/bench/own_workload.hpp>
#include <bifovea/internal/checksum.hpp>
#include <bifovea/internal/trace.hpp>

#include "python/core/bindings.hpp"
#include "python/core/pixels.hpp"

namespace bifovea::python {
namespace {

using Handles = std::vector<const Pixels*>;

Pipeline::Arrays arrays_of(const Handles& handles) {
  Pipeline::Arrays arrays;
  for (const Pixels* pixels : handles) arrays.push_back(pixels->to_read());
  return arrays;
}

/// It keeps the GIL, which the function needs.
void make_trace(detail::Trace* self, const Device& device, const Handles& inputs,
                nb::handle function) {
  require_same_process();
  const auto steps = [&](Queue& queue, const Pipeline::Arrays& stand_ins) {
    const Tracing tracing(queue);
    nb::list arguments;
    for (std::size_t i = 0; i < inputs.size(); ++i)
      arguments.append(Pixels{stand_ins[i], inputs[i]->is_read_only});
    return arrays_of(nb::cast<Handles>(call_with(function, nb::make_tuple(arguments))));
  };
  new (self) detail::Trace(device, arrays_of(inputs), steps);
}

std::vector<Pixels> replay_trace(const detail::Trace& self, const Device& device,
                                 const Handles& inputs) {
  const Pipeline::Arrays arrays = arrays_of(inputs);
  std::vector<Pixels> results;
  enqueue_on(device, [&](Queue& queue) {
    for (DeviceArray& result : self.replay(queue, arrays)) results.push_back({std::move(result)});
  });
  return results;
}

nb::bytes layout_key(const Device& device, const Handles& inputs) {
  std::vector<std::uint32_t> layout = detail::Trace::layout_of(device, arrays_of(inputs));
  for (const Pixels* pixels : inputs)
    layout.push_back(static_cast<std::uint32_t>(pixels->is_read_only));
  return nb::bytes(layout.data(), layout.size() * sizeof layout[0]);
}

/// Python's DeviceError becomes ours again, so that the other devices still run.
nb::object call_on_device(nb::handle function, const nb::tuple& arguments = {}) {
  try {
    return call_with(function, arguments);
  } catch (const nb::python_error& error) {
    if (!error.matches(loaded_module("bifovea._errors").attr("DeviceError"))) throw;
    throw DeviceError(nb::str(error.value()).c_str());
  }
}

nb::tuple judge_function(const std::string& name, nb::handle size, nb::handle prepare,
                         const std::vector<std::string>& devices, nb::handle runs,
                         const std::optional<std::filesystem::path>& json,
                         const std::optional<std::filesystem::path>& html) {
  require_same_process();
  const auto runs_on = [&](const DeviceInfo& device) -> bench::OwnRuns {
    const nb::object calls = call_on_device(prepare, nb::make_tuple(device.id));
    return {[calls] { call_on_device(calls[0]); }, [calls] { call_on_device(calls[1]); },
            [calls] { return nb::cast<std::string>(call_on_device(calls[2])); }};
  };
  const Verdict verdict =
      bench::judge(name, read<Size>(size), runs_on,
                   {devices, read<int>(runs, "runs"), json.value_or(""), html.value_or("")});
  nb::list standings;
  for (const auto& [device, on_device, with_transfers, checksum, error] : verdict.standings)
    standings.append(nb::make_tuple(write(device), on_device, with_transfers, checksum, error));
  return nb::make_tuple(standings, verdict.agrees);
}

}  // namespace

void bind_pipelines(nb::module_& module) {
  nb::class_<detail::Trace>(module, "Trace")
      .def("__init__", make_trace)
      .def("replay", replay_trace)
      .def("clashes_with",
           [](const detail::Trace& self, const Handles& inputs) {
             return self.clashes_with(arrays_of(inputs));
           })
      .def("writes_to", [](const detail::Trace& self,
                           const Handles& inputs) { return self.writes_to(arrays_of(inputs)); })
      .def("launch_count", &detail::Trace::launch_count);
  module.def("layout_key", layout_key);
  module.def("is_tracing", Tracing::is_on);
  module.def("judge", judge_function, "name"_a, "size"_a, "prepare"_a, "devices"_a, "runs"_a,
             any("json"), any("html"));
  module.def("checksum", [](const nb::bytes& bytes) { return detail::checksum(text_of(bytes)); });
}

}  // namespace bifovea::python
