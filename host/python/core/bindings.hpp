// What the files that make up bifovea._core share. The public API is the Python around it.
#pragma once

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>

#include <bifovea/motion.hpp>
#include <bifovea/operation.hpp>
#include <bifovea/stereo_pipeline.hpp>

#include "python/core/call.hpp"
#include "python/core/records.hpp"

namespace bifovea::python {

using namespace nb::literals;

/// Reads a Python value, or one of the package's frozen dataclasses. parameters.cpp has the types.
template <class Type>
Type read(nb::handle object, const char* name = "the parameters");
/// The reverse.
template <class Type>
nb::object write(const Type& value);

/// The same for a parameter of any kind. Its range is not checked.
Value read_value(const Parameter& parameter, nb::handle object);
nb::object write_value(const Value& value);

/// Its number of channels, and the doubles of each column as bytes, by name.
nb::tuple write_table(ResultTable table);

Settings read_settings(const Operation& operation, const nb::dict& given);
StereoPipelineParameters read_stereo(nb::handle method, bool semi_global, bool fill, nb::handle rig,
                                     float min_confidence);
/// `ignore` holds a mask, or none.
MotionParameters read_motion(nb::handle parameters, const nb::list& ignore);

/// An argument that Call or inspect() judges, so that None too gets their message.
inline auto any(const char* name) {
  return nb::arg(name).none();
}

/// The base of each bound algorithm. It is constructed without the GIL, since that compiles.
struct Bound {
  explicit Bound(const Device& device) : session(device) {}
  // Here and not further down: nanobind takes a base to lie at the start of what derives from it.
  virtual ~Bound() = default;

  Session session;
};

/// A call that turns one image into another.
template <class Work>
nb::object transform(Session& session, nb::handle image, const char* name, Forms forms,
                     std::optional<Size> size, nb::handle out, PixelType result_form,
                     const Work& work) {
  Call call(session);
  const Operand& input = call.input(image, name, forms, size);
  const Operand& output = call.output(out, result_form, input.array.size);
  call.run([&](Queue& queue) { work(queue, input, output); });
  return output.result;
}

/// A call that brings out an image that the algorithm already has.
template <class Work>
nb::object fetch(Session& session, nb::handle out, PixelType form, Size size, const Work& work) {
  Call call(session);
  const Operand& output = call.output(out, form, size);
  call.run([&](Queue& queue) { work(queue, output); });
  return output.result;
}

/// A call with no arrays. It waits.
template <class Work>
auto query(Session& session, const Work& work) {
  std::optional<std::invoke_result_t<Work, Queue&>> answer;
  Call(session).run([&](Queue& queue) { answer = work(queue); });
  return std::move(answer.value());
}

inline void copy_frame(Queue& queue, const Frame& from, const Operand& to) {
  std::visit([&]<class Pixel>(const Image<Pixel>& image) { queue.copy(image, to.image<Pixel>()); },
             from);
}

template <class Object, class... Arguments>
void construct(Object* self, const Arguments&... arguments) {
  without_gil([&] { new (self) Object(arguments...); });
}

void bind_parameters(nb::module_& module);
void bind_stereo(nb::module_& module);
void bind_operations(nb::module_& module);
void bind_tensors(nb::module_& module);
void bind_descriptions(nb::module_& module);
void bind_masks(nb::module_& module);
void bind_motion(nb::module_& module);
void bind_tracking(nb::module_& module);
void bind_cuts(nb::module_& module);
void bind_large_cuts(nb::module_& module);
void bind_faces(nb::module_& module);
void bind_pixels(nb::module_& module);
void bind_moving(nb::module_& module);
void bind_kernels(nb::module_& module);
void bind_pipelines(nb::module_& module);
void bind_batches(nb::module_& module);
void bind_files(nb::module_& module);
void bind_video(nb::module_& module);

}  // namespace bifovea::python
