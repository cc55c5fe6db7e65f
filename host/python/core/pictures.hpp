#pragma once

#include <bifovea/picture.hpp>

#include "python/core/array.hpp"

namespace bifovea::python {

/// A copy of a host array of 1 to 4 channels of 8 or 16 bits, and the reverse.
Picture to_picture(nb::handle image, const char* name);
nb::object to_numpy(const Picture& picture);

/// A new colour array with the image, and on it what `draw` adds.
nb::object draw_on(nb::handle image, const std::function<void(HostView<Rgb>)>& draw);

/// What Python issues as warnings. They may hold any bytes of a file's name.
nb::list texts_of(const std::vector<std::string>& texts);

template <class Work>
auto on_the_host(const Work& work) {
  return without_gil(work, Busy::on_the_host);
}

}  // namespace bifovea::python
