#include "python/core/array.hpp"

#include <nanobind/ndarray.h>

#include <bifovea/cuda_interop.hpp>
#include <bifovea/internal/text.hpp>
#include <cstring>

#include "python/core/library.hpp"
#include "python/core/pixels.hpp"

namespace bifovea::python {
namespace {

using detail::concat;

std::string shape_text(const std::string& rows_and_columns, int channels) {
  return concat('(', rows_and_columns, channels == 1 ? "" : concat(", ", channels), ')');
}

std::string attribute_text(nb::handle object, const char* name) {
  nb::object value = nb::getattr(object, name, nb::str("unknown"));
  if (nb::isinstance<nb::tuple>(value)) value = nb::tuple(nb::list(value));  // Not torch.Size.
  return nb::borrow<nb::str>(call_method(loaded_module("builtins"), "str", value)).c_str();
}

/// Joins the distinct words that `describe` gives with "or".
std::string alternatives(Forms forms,
                         const std::function<std::string(const PixelType&)>& describe) {
  std::vector<std::string> words;
  for (const PixelType& form : forms) {
    if (std::ranges::count(words, describe(form)) == 0) words.push_back(describe(form));
  }
  return detail::one_of(words);
}

const char* advice_on_batch(const Layout& layout) {
  return layout.shape[2] > 4 ? "; a batch has the shape (images, height, width, channels)" : "";
}

const char* advice_on_shape(const Layout& layout, std::string_view name, Forms forms) {
  if (layout.rank == 4) return "; this call takes no batch";
  const bool takes_colour = std::ranges::any_of(forms, [](PixelType f) { return f.channels == 3; });
  if (layout.rank == 2 && takes_colour) return "; np.dstack([grey] * 3) makes a grey one colour";
  if (layout.rank != 3) return "";
  if (name == "scribbles") return "; bifovea.find_scribbles() makes marks of a painted picture";
  if (layout.shape[2] == 4 && takes_colour) return "; drop the alpha channel with [..., :3]";
  if (layout.shape[2] == 3 && !takes_colour) return "; bifovea.to_grey() makes it grey";
  return layout.shape[0] <= 4 && layout.shape[2] > 4 ? "; the channels must come last"
                                                     : advice_on_batch(layout);
}

PixelType matching_form(nb::handle object, const Layout& layout, const char* name, Forms forms) {
  const std::int64_t channels = layout.rank == 2 ? 1 : layout.rank == 3 ? layout.shape[2] : 0;
  bool dtype_suits = false;
  for (const PixelType& form : forms) {
    if (form.element != layout.element) continue;
    if (form.channels == channels) return form;
    dtype_suits = true;
  }
  if (!dtype_suits) {
    const auto dtypes =
        alternatives(forms, [](PixelType form) { return std::string(name_of(form.element)); });
    throw nb::type_error(
        concat(name, " must have dtype ", dtypes, ", not ", attribute_text(object, "dtype"))
            .c_str());
  }
  const auto shapes = alternatives(
      forms, [](PixelType form) { return shape_text("height, width", form.channels); });
  throw ParameterError(concat(name, " must have shape ", shapes, ", not ",
                              attribute_text(object, "shape"),
                              advice_on_shape(layout, name, forms)));
}

Size checked_size(nb::handle object, const Layout& layout, const char* name) {
  const auto [rows, columns] = std::pair(layout.shape[0], layout.shape[1]);
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > max_image_side ||
      rows * columns > std::int64_t{max_image_pixels}) {
    throw ParameterError(concat(name, " must have 1 to ", max_image_side,
                                " rows and columns, and at most ", max_image_pixels,
                                " pixels, not shape ", attribute_text(object, "shape")));
  }
  return {static_cast<int>(columns), static_cast<int>(rows)};
}

std::size_t pitch_of(const Layout& layout, Size size, PixelType form) {
  constexpr std::int64_t reach_of_kernels = (std::int64_t{1} << 32) - 16;
  const auto pixel_bytes = static_cast<std::int64_t>(form.bytes());
  const std::int64_t pitch = size.height == 1 ? size.width * pixel_bytes : layout.strides[0];
  const bool packed = (form.channels == 1 || layout.strides[2] == bytes_in(form.element)) &&
                      (size.width == 1 || layout.strides[1] == pixel_bytes);
  const bool aligned = pitch % bytes_in(form.element) == 0 &&
                       reinterpret_cast<std::uintptr_t>(layout.data) % bytes_in(form.element) == 0;
  const bool apart = pitch >= size.width * pixel_bytes && pitch <= reach_of_kernels / size.height;
  return packed && aligned && apart && !layout.swapped ? pitch : 0;
}

/// Memory of ours behind a DLPack object, for a library that cannot allocate in stream order.
Array exported_array(Home home, Size size, PixelType form, const Device& device) {
  using Memory = Buffer<std::byte>;
  auto memory = std::make_unique<Memory>(device, size.area() * form.bytes());
  void* data = cuda::raw::address(memory->region());
  const nb::capsule owner(memory.release(),
                          [](void* dying) noexcept { delete static_cast<Memory*>(dying); });
  const std::array shape{std::size_t(size.height), std::size_t(size.width),
                         std::size_t(form.channels)};
  nb::ndarray<nb::array_api> exported(data, form.channels == 1 ? 2 : 3, shape.data(), owner,
                                      nullptr, dlpack_type_of(form.element),
                                      nb::device::cuda::value, home.card);
  return {exported.cast(),          {}, home, static_cast<std::byte*>(data), size, form,
          size.width * form.bytes()};
}

Array our_array(nb::object object, const Library& library, const DeviceArray& array,
                bool writable) {
  const Home home{&library, Home::host, &SharedQueue::of(detail::device_of(array.region()))};
  return {std::move(object), {},       home,          nullptr, array.shape().size, array.pixel(),
          array.pitch(),     writable, array.region()};
}

}  // namespace

int card_of(const Device& device) {
  const DeviceInfo& info = device.info();
  return info.backend == "cuda" ? std::stoi(info.id.substr(info.id.find(':') + 1)) : Home::host;
}

void require_card(int card, const Device& device, const char* name) {
  if (card == card_of(device)) return;
  throw ParameterError(concat(name, " is on cuda:", card, ", but the work is for ",
                              device.info().id, "; move it, or pass device=\"cuda:", card, '"'));
}

bool Array::overlaps(const Array& other) const {
  if (home.shared != nullptr || other.home.shared != nullptr)
    return home.shared == other.home.shared && detail::overlap(region, other.region);
  const auto end = [](const Array& a) {
    return a.data + (a.size.height - 1) * a.pitch + a.row_bytes();
  };
  return home.card == other.home.card && data < end(other) && other.data < end(*this);
}

Array inspect(nb::handle object, const char* name, Forms forms, CUstream_st* stream) {
  const Library& library = library_of(object, name);
  if (!library.is_numpy && !library.speaks_dlpack && !library.is_ours) {
    return inspect(call_method(loaded_module("numpy"), "asarray", object), name, forms);
  }
  Layout layout = layout_of(object, library, name, stream);
  const PixelType form = matching_form(object, layout, name, forms);
  const Size size = checked_size(object, layout, name);
  if (library.is_ours) {
    const auto& pixels = nb::cast<const Pixels&>(object.attr("_pixels"));
    return our_array(nb::borrow(object), library, pixels.to_read(), !pixels.is_read_only);
  }
  if (layout.data == nullptr) throw ParameterError(concat(name, " has no memory"));
  return {nb::borrow(object),
          std::move(layout.capsule),
          {&library, layout.card},
          layout.data,
          size,
          form,
          pitch_of(layout, size, form),
          layout.writable};
}

void require_shape(const Array& array, const char* name, Size size) {
  if (array.size == size) return;
  throw ParameterError(
      concat(name, " must have shape ",
             shape_text(concat(size.height, ", ", size.width), array.form.channels), ", not ",
             attribute_text(array.object, "shape")));
}

Array in_rows(Array array, const char* name) {
  if (array.pitch != 0) return array;
  const Home home = array.home;
  Array copy =
      inspect(call_method(home.library->adapter, "compact", array.object, name), name, array.form);
  if (copy.pitch == 0) throw ParameterError(concat(name, " must be smaller than 4 GiB"));
  return copy;
}

Array host_array(nb::handle object, const char* name, Forms forms) {
  Array array = inspect(object, name, forms);
  if (array.home.shared != nullptr) return host_array(call_method(object, "numpy"), name, forms);
  if (array.home.on_card()) {
    throw nb::type_error(concat(name, " must be on the host, not on cuda:", array.home.card,
                                "; copy it with .cpu() in PyTorch or .get() in CuPy")
                             .c_str());
  }
  return in_rows(std::move(array), name);
}

Array new_array(Home home, Size size, PixelType form, const Device* device) {
  const Library& library = home.library != nullptr ? *home.library : numpy_library();
  if (home.shared != nullptr) {
    const DeviceArray array = without_gil([&] { return DeviceArray(*device, {form, size}); });
    return our_array(call_method(library.adapter, "wrap", Pixels{array}), library, array, true);
  }
  if (home.on_card() && !library.tells_stream) return exported_array(home, size, form, *device);
  const nb::tuple shape = form.channels == 1
                              ? nb::make_tuple(size.height, size.width)
                              : nb::make_tuple(size.height, size.width, form.channels);
  const std::string_view name = name_of(form.element);
  const nb::str dtype(name.data(), name.size());
  return inspect(call_method(library.adapter, "empty", shape, dtype, home.card), "the result",
                 form);
}

nb::object hand_over(const Array& array) {
  if (!array.home.on_card() || array.home.library->tells_stream) return array.object;
  return call_method(array.home.library->adapter, "adopt", array.object);
}

nb::object to_numpy(const void* pixels, Size size, PixelType form) {
  const Array array = new_array({}, size, form);
  std::memcpy(array.data, pixels, size.area() * form.bytes());
  return array.object;
}

}  // namespace bifovea::python
