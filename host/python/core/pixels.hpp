#pragma once

#include <bifovea/internal/device_access.hpp>

#include "python/core/shared_queue.hpp"

namespace bifovea::python {

/// Host pixels that kernels read in place. It is dropped with the GIL held, and waits for them.
struct Lender {
  Lender(nb::handle lent, detail::Region region)
      : array(nb::borrow(lent)), loan(std::move(region)) {}
  Lender(const Lender&) = delete;
  Lender& operator=(const Lender&) = delete;
  ~Lender();

  nb::object array;
  detail::Region loan;
};

/// The memory of a bifovea.DeviceArray, whose shape bifovea/_device_array.py keeps.
struct Pixels {
  [[nodiscard]] const Device& device() const { return detail::device_of(array.region()); }

  [[nodiscard]] const DeviceArray& to_read() const {
    if (!lender || !Tracing::is_on()) return array;
    throw ParameterError(
        "a pipeline cannot keep an array that was made with copy=False; pass it as an argument");
  }

  [[nodiscard]] const DeviceArray& to_write(std::string_view name) const {
    if (!is_read_only) return array;
    throw ParameterError(detail::concat(name, " is read-only, since it was made with copy=False"));
  }

  DeviceArray array;
  bool is_read_only = false;
  std::shared_ptr<Lender> lender = nullptr;
};

/// By NumPy's name. Throws a TypeError about `what`.
ElementType element_named(std::string_view dtype, std::string_view what);

/// Width, height, channels, depth and dtype.
ArrayShape read_shape(nb::handle shape);
nb::tuple write_shape(const ArrayShape& shape);

}  // namespace bifovea::python
