// Files and drawing: what runs on the host alone.
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include <bifovea/depth_files.hpp>
#include <bifovea/drawing.hpp>
#include <bifovea/grid_file.hpp>
#include <bifovea/io.hpp>
#include <bifovea/platform/files.hpp>

#include "io/codecs/ply.hpp"
#include "io/file_kinds.hpp"
#include "io/formats.hpp"
#include "io/picture_frames.hpp"
#include "python/core/bindings.hpp"
#include "python/core/pictures.hpp"

namespace bifovea::python {
namespace {

using Byte = std::uint8_t;
using Path = std::filesystem::path;

constexpr std::array picture_forms{forms::grey,
                                   forms::colour,
                                   PixelType{ElementType::u8, 2},
                                   PixelType{ElementType::u8, 4},
                                   forms::deep_grey,
                                   forms::deep_colour,
                                   PixelType{ElementType::u16, 2},
                                   PixelType{ElementType::u16, 4}};

Picture picture_of(const Array& array) {
  Picture picture =
      io::blank_picture({array.size, array.form.channels, 8 * bytes_in(array.form.element)});
  detail::copy_rows(array.rows(), {io::bytes_of(picture).data(), array.row_bytes(), 0, 0});
  return picture;
}

/// "grey" and "colour" give 8 bits; anything else gives the picture as it is stored.
nb::object read_as(const Path& path, const std::string& mode, std::optional<int> bits,
                   std::optional<int> backdrop) {
  if (mode == "stored" && !backdrop) {
    const HostArray array = on_the_host([&] { return read_array(path); });
    return to_numpy(array.data(), array.shape().size, array.shape().pixel);
  }
  const Picture picture = on_the_host([&] {
    return backdrop ? with_backdrop(read_picture(path), *backdrop, bits) : read_picture(path);
  });
  if (mode == "grey")
    return to_numpy(on_the_host([&] { return to_grey(picture, bits); }), forms::grey);
  if (mode != "colour") return to_numpy(picture);
  if (bits) detail::require_range("the number of bits", *bits, 8, 16);
  const int top = picture.bits > 8 ? bits.value_or(picture.bits) : 8;
  return to_numpy(on_the_host([&] { return io::to_rgb(picture, top); }), forms::colour);
}

void write_as_png(const Path& path, nb::handle image) {
  constexpr std::array writable{forms::grey, forms::colour, PixelType{ElementType::u8, 4},
                                forms::deep_grey, forms::deep_colour};
  const Array array = host_array(image, "image", writable);
  on_the_host([&] { system::PendingFile(path, io::encode_png(picture_of(array))).commit(); });
}

void write_by_name(const Path& path, nb::handle image, std::optional<int> quality) {
  std::vector<PixelType> writable;
  for (int element = 0; element <= static_cast<int>(ElementType::f32); ++element) {
    for (int channels = 1; channels <= max_channels; ++channels)
      writable.push_back({static_cast<ElementType>(element), channels});
  }
  const Array array = host_array(image, "image", Forms(writable));
  on_the_host([&] {
    HostArray packed(array.shape());
    detail::copy_rows(array.rows(), detail::host_region(packed));
    write_picture(path, packed, quality);
  });
}

void write_any_depth(const Path& path, nb::handle depth) {
  const Array array = host_array(depth, "depth", std::array{forms::floats, forms::deep_grey});
  on_the_host([&] {
    bytes_in(array.form.element) == 2 ? write_depth(path, array.view<const std::uint16_t>())
                                      : write_depth(path, array.view<const float>());
  });
}

void bind_reading(nb::module_& module) {
  module.def("read_picture", read_as, "path"_a, "mode"_a, "bits"_a.none(), "backdrop"_a.none());
  module.def("read_floats", [](const Path& path) {
    return to_numpy(on_the_host([&] { return read_floats(path); }), forms::floats);
  });
  module.def("read_grid_energy", [](const Path& path) {
    const GridEnergy grid = on_the_host([&] { return read_grid_energy(path); });
    const auto plane = [](const auto& image) { return to_numpy(image, forms::int32); };
    return nb::make_tuple(plane(grid.cost0), plane(grid.cost1), plane(grid.right),
                          plane(grid.down));
  });
  const auto calibration = [](const std::vector<Path>& files, nb::handle unit, bool fisheye,
                              std::optional<std::array<int, 2>> cameras) {
    const CalibrationHints hints{read<std::optional<double>>(unit, "metres_per_unit"), fisheye,
                                 cameras};
    return write(on_the_host([&] { return read_calibration(files, hints); }));
  };
  module.def("read_calibration", calibration, "files"_a, any("unit"), "fisheye"_a,
             "cameras"_a.none());
  const auto rig = [](nb::handle of, nb::handle size, nb::handle alpha) {
    return write(read<Calibration>(of).rig(read<Size>(size, "size"),
                                           read<std::optional<double>>(alpha, "alpha")));
  };
  module.def("rig_of", rig, "calibration"_a, any("size"), any("alpha"));
}

/// The drawing is made on a copy, which may then be any array.
void bind_drawing(nb::module_& module) {
  const auto disparities = [](nb::handle disparity, int least, int count) {
    const Array pixels = host_array(disparity, "disparity", forms::floats);
    const auto colour = [&] { return disparity_preview(pixels.view<const float>(), least, count); };
    return to_numpy(on_the_host(colour), forms::colour);
  };
  module.def("disparity_preview", disparities, any("disparity"), "least"_a, "count"_a);
  const auto labels = [](nb::handle image) {
    const Array pixels = host_array(image, "labels", forms::int32);
    return to_numpy(on_the_host([&] { return label_preview(pixels.view<const std::int32_t>()); }),
                    forms::colour);
  };
  module.def("label_preview", labels, any("labels"));
  module.def("colour_for", [](std::int64_t number) { return write(colour_for(number)); });
  const auto objects = [](nb::handle image, nb::handle mask, const nb::bytes& records,
                          const std::vector<std::int64_t>& ids) {
    const Array tint = host_array(mask, "mask", forms::mask);
    return draw_on(image, [&, found = from_bytes<Component>(records)](HostView<Rgb> on) {
      draw_objects(on, tint.view<const Byte>(), found, ids);
    });
  };
  module.def("draw_objects", objects, any("image"), any("mask"), "objects"_a, "ids"_a);
  const auto faces = [](nb::handle image, const nb::bytes& records) {
    return draw_on(image, [found = from_bytes<Face>(records)](auto on) { draw_faces(on, found); });
  };
  module.def("draw_faces", faces, any("image"), "faces"_a);
  const auto saliency = [](nb::handle image, nb::handle map, const nb::bytes& records) {
    const Array heat = host_array(map, "map", forms::grey);
    return draw_on(image, [&, path = from_bytes<Fixation>(records)](HostView<Rgb> on) {
      draw_saliency(on, heat.view<const Byte>(), path);
    });
  };
  module.def("draw_saliency", saliency, any("image"), any("map"), "fixations"_a);
}

}  // namespace

nb::object draw_on(nb::handle image, const std::function<void(HostView<Rgb>)>& draw) {
  const Array array = host_array(image, "image", forms::photo);
  const auto drawn = [&] {
    HostImage<Rgb> copy = io::to_rgb(picture_of(array), 8);
    draw(copy);
    return copy;
  };
  return to_numpy(on_the_host(drawn), forms::colour);
}

nb::list texts_of(const std::vector<std::string>& texts) {
  nb::list list;
  for (const std::string& text : texts)
    list.append(nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace")));
  return list;
}

Picture to_picture(nb::handle image, const char* name) {
  return picture_of(host_array(image, name, picture_forms));
}

nb::object to_numpy(const Picture& picture) {
  PixelType form = picture.samples.index() == 0 ? forms::grey : forms::deep_grey;
  form.channels = picture.channels;
  const void* pixels = std::visit([](const auto& samples) -> const void* { return samples.data(); },
                                  picture.samples);
  return to_numpy(pixels, picture.size, form);
}

void bind_files(nb::module_& module) {
  bind_reading(module);
  bind_drawing(module);
  module.def("write_png", write_as_png, "path"_a, any("image"));
  module.def("write_picture", write_by_name, "path"_a, any("image"), "quality"_a.none());
  module.def("write_depth", write_any_depth, "path"_a, any("depth"));
  const auto disparity = [](const Path& path, nb::handle image) {
    const Array pixels = host_array(image, "disparity", forms::floats);
    on_the_host([&] { write_disparity(path, pixels.view<const float>()); });
  };
  module.def("write_disparity", disparity, "path"_a, any("disparity"));
  module.def("write_cloud", [](const Path& path, const nb::bytes& records) {
    on_the_host([&, points = from_bytes<CloudPoint>(records)] {
      system::PendingFile(path, io::encode_ply(points)).commit();
    });
  });
  module.def("misnaming", [](const Path& path, const std::string& ending) {
    const auto warning = io::misnaming(path, ending);
    return texts_of(warning ? std::vector{*warning} : std::vector<std::string>());
  });
  module.def("write_bytes", [](const Path& path, const nb::bytes& data) {
    on_the_host([&, bytes = text_of(data)] { system::PendingFile(path, bytes).commit(); });
  });
}

}  // namespace bifovea::python
