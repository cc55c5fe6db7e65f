// The module itself: errors, devices, and the checks that Python makes before it builds an object.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <bifovea/operation.hpp>
#include <bifovea/platform/environment.hpp>

#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

void raise_as(const char* type, const Error& error) {
  // A file's name need not be UTF-8.
  const std::string_view text = error.what();
  const nb::object message =
      nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
  PyErr_SetObject(loaded_module("bifovea._errors").attr(type).ptr(), message.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*context*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const ParameterError& error) {
    raise_as("ParameterError", error);
  } catch (const FileError& error) {
    raise_as("FileError", error);
  } catch (const DeviceError& error) {
    raise_as("DeviceError", error);
  } catch (const Error& error) {
    raise_as("Error", error);
  }
}

/// `kind` is one of these, or an operation.
std::vector<PixelType> forms_named(std::string_view kind) {
  const std::initializer_list<std::pair<std::string_view, Forms>> kinds{
      {"grey", forms::grey}, {"colour", forms::colour}, {"photo", forms::photo},
      {"mask", forms::mask}, {"frame", forms::frame},   {"int32", forms::int32}};
  for (const auto& [name, named] : kinds) {
    if (name == kind) return {named.begin(), named.end()};
  }
  return find_operation(kind).inputs[0].pixel_types();
}

nb::tuple describe(nb::handle image, const char* name, const char* kind) {
  const std::vector<PixelType> forms = forms_named(kind);
  const Array array = inspect(image, name, forms);
  return nb::make_tuple(array.size.width, array.size.height, array.form.channels,
                        8 * bytes_in(array.form.element), array.home.card);
}

/// The address of its first pixel, and the one after its last.
nb::tuple extent_of(nb::handle disparity) {
  const Array array = inspect(disparity, "disparity", forms::int16);
  const auto first = reinterpret_cast<std::uintptr_t>(array.data);
  return nb::make_tuple(first, first + (array.size.height - 1) * array.pitch + array.row_bytes());
}

nb::tuple list_all_devices() {
  require_same_process();
  const DeviceList list = without_gil(list_devices);
  nb::list devices;
  nb::dict missing;
  for (const DeviceInfo& device : list.devices) devices.append(write(device));
  for (const auto& [backend, reason] : list.missing) missing[backend.c_str()] = reason;
  return nb::make_tuple(devices, missing);
}

void bind_devices(nb::module_& module) {
  module.def("list_devices", list_all_devices);
  module.def("find_device", [](const std::string& selector) {
    require_same_process();
    return write(without_gil([&] { return find_device(selector); }));
  });
  module.def("note_fork", note_fork);
  // os.environ takes a microsecond to find that it is not set.
  module.def("default_selector", [] { return system::environment("BIFOVEA_DEVICE").value_or(""); });
  nb::class_<Device>(module, "Device")
      .def("__init__",
           [](Device* self, const std::string& id) {
             require_same_process();
             construct(self, without_gil([&] { return Device::open(id); }));
           })
      .def("allocated_bytes", &Device::allocated_bytes)
      .def("empty_pool", [](const Device& self) {
        require_same_process();
        without_gil([&] { self.empty_pool(); });
      });
  nb::class_<Bound>(module, "Bound").def("synchronize", [](Bound& self) {
    Call(self.session).run([](Queue&) {});
  });
}

}  // namespace
}  // namespace bifovea::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace bifovea::python;
  // Objects may be alive when the process ends, as they may in C++.
  nb::set_leak_warnings(false);
  watch_interpreter();
  nb::register_exception_translator(translate);
  module.attr("version") = BIFOVEA_VERSION;
  module.def("describe", describe, any("image"), "name"_a, "kind"_a);
  module.def("extent_of", extent_of, any("disparity"));
  bind_devices(module);
  bind_parameters(module);
  bind_stereo(module);
  bind_operations(module);
  bind_descriptions(module);
  bind_masks(module);
  bind_motion(module);
  bind_tracking(module);
  bind_cuts(module);
  bind_large_cuts(module);
  bind_faces(module);
  bind_files(module);
  bind_video(module);
  bind_pixels(module);
  bind_moving(module);
  bind_kernels(module);
  bind_pipelines(module);
  bind_batches(module);
  bind_tensors(module);
}
