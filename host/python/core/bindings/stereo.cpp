#include <bifovea/depth.hpp>
#include <bifovea/internal/red_blue_swap.hpp>
#include <bifovea/stereo_pipeline.hpp>

#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

/// Both dense matchers: for grey frames and no rig, the pipeline is the bare matcher.
struct DenseMatcher : Bound {
  DenseMatcher(const Device& device, FrameFormat frames, const StereoPipelineParameters& parameters,
               bool is_bgr)
      : Bound(device), format(frames), bgr(is_bgr), pipeline(device, frames, frames, parameters) {}

  nb::object run(nb::handle left_array, nb::handle right_array, nb::handle out) {
    const PixelType form = forms::of(format);
    Call call(session);
    Operand& left = call.input(left_array, "left", form, format.size);
    Operand& right = call.input(right_array, "right", form, format.size);
    left.is_bgr = right.is_bgr = bgr;
    const Operand& disparity = call.output(out, forms::int16, format.size);
    call.run([&](Queue& queue) { pipeline.run(queue, left.frame(), right.frame(), disparity); });
    has_run = true;
    return disparity.result;
  }

  nb::object confidence() {
    const Image<float>* chances = pipeline.confidence();
    if (chances == nullptr)
      throw ParameterError("make the matcher with confidence=True to get one");
    if (!has_run) throw ParameterError("there is no confidence before the first run");
    return fetch(session, nb::none(), forms::floats, format.size,
                 [&](Queue& queue, const Operand& to) { queue.copy(*chances, to.image<float>()); });
  }

  nb::object rectified(bool is_right) {
    const Frame* frame = is_right ? pipeline.rectified_right() : pipeline.rectified_left();
    if (frame == nullptr) throw ParameterError("the frames came rectified, so there is no copy");
    if (!has_run) throw ParameterError("there are no rectified frames before the first run");
    const auto copy = [&](Queue& queue, const Operand& to) {
      if (!bgr || format.channels == 1) return copy_frame(queue, *frame, to);
      if (!swap_back) swap_back.emplace(session.device(), format);
      const auto region = std::visit([](const auto& image) { return image.region(); }, *frame);
      swap_back->run(queue, region, to.region);
    };
    return fetch(session, nb::none(), forms::of(format), format.size, copy);
  }

  FrameFormat format;
  bool bgr;
  StereoPipeline pipeline;
  std::optional<imaging::RedBlueSwap> swap_back;
  bool has_run = false;
};

void make_dense_matcher(DenseMatcher* self, const Device& device, nb::handle format,
                        nb::handle method, bool semi_global, bool fill, nb::handle rig, bool bgr,
                        float min_confidence, bool confidence) {
  StereoPipelineParameters parameters = read_stereo(method, semi_global, fill, rig, min_confidence);
  parameters.confidence = confidence;
  construct(self, device, read<FrameFormat>(format), parameters, bgr);
}

struct Tiles : Bound {
  Tiles(const Device& device, Size images, const TileMatchParameters& parameters)
      : Bound(device), size(images), matcher(device, images, parameters) {}

  nb::object run(nb::handle left_array, nb::handle right_array, nb::handle out) {
    Call call(session);
    const Operand& left = call.input(left_array, "left", forms::grey, size);
    const Operand& right = call.input(right_array, "right", forms::grey, size);
    const Operand& disparity = call.output(out, forms::deep_grey, matcher.output_size());
    call.run([&](Queue& queue) { matcher.run(queue, left, right, disparity); });
    return disparity.result;
  }

  Size size;
  TileMatcher matcher;
};

void bind_geometry(nb::module_& module) {
  module.def("suggested_disparities", suggested_disparities, "width"_a);
  module.def("valid_region", [](nb::handle parameters, nb::handle size) {
    const Size images = detail::checked_image_size(read<Size>(size, "size"));
    return write(std::optional(read<BlockMatchParameters>(parameters).valid_region(images)));
  });
  module.def("rectify",
             [](nb::handle left, nb::handle right, nb::handle pose, nb::handle size, double alpha) {
               return write(rectify(read<Camera>(left, "left"), read<Camera>(right, "right"),
                                    read<Pose>(pose, "pose"), read<Size>(size, "size"), alpha));
             });
  module.def("rectification_map", [](nb::handle camera, nb::handle size) {
    const auto rectified = read<RectifiedCamera>(camera, "camera");
    const auto images = read<Size>(size, "size");
    return to_numpy(without_gil([&] { return rectification_map(rectified, images); }), forms::map);
  });
  module.def("rotation_about", [](nb::handle vector) {
    return write(rotation_about(read<Vector3>(vector, "vector")));
  });
  module.def("geometry_of", [](nb::handle rig) { return write(read<StereoRig>(rig).geometry()); });
  module.def("needs_remapping",
             [](nb::handle rig) { return read<StereoRig>(rig).needs_remapping(); });
  const auto cloud = [](nb::handle depth, nb::handle image, nb::handle view) {
    const Array metres = host_array(depth, "depth", forms::floats);
    const Array colours = host_array(image, "colours", forms::colour);
    require_shape(colours, "colours", metres.size);
    const auto geometry = read<DepthGeometry>(view, "geometry");
    return to_bytes(without_gil([&] {
      return point_cloud(metres.view<const float>(), colours.view<const Rgb>(), geometry);
    }));
  };
  module.def("point_cloud", cloud, any("depth"), any("colours"), "geometry"_a);
}

}  // namespace

StereoPipelineParameters read_stereo(nb::handle method, bool semi_global, bool fill, nb::handle rig,
                                     float min_confidence) {
  StereoPipelineParameters parameters{.fill = fill, .min_confidence = min_confidence};
  if (semi_global) {
    parameters.method = read<SemiGlobalParameters>(method);
  } else {
    parameters.method = read<BlockMatchParameters>(method);
  }
  if (!rig.is_none()) parameters.rig = read<StereoRig>(rig, "rig");
  return parameters;
}

void bind_stereo(nb::module_& module) {
  bind_geometry(module);
  nb::class_<DenseMatcher, Bound>(module, "DenseMatcher")
      .def("__init__", make_dense_matcher, "device"_a, "format"_a, "method"_a, "semi_global"_a,
           "fill"_a, any("rig"), "bgr"_a, "min_confidence"_a, "confidence"_a)
      .def("confidence", &DenseMatcher::confidence)
      .def("run", &DenseMatcher::run, any("left"), any("right"), any("out"))
      .def("rectified", &DenseMatcher::rectified);
  nb::class_<Tiles, Bound>(module, "TileMatcher")
      .def("__init__",
           [](Tiles* self, const Device& device, nb::handle size, nb::handle parameters) {
             construct(self, device, read<Size>(size), read<TileMatchParameters>(parameters));
           })
      .def("run", &Tiles::run, any("left"), any("right"), any("out"));
}

}  // namespace bifovea::python
