#include "operator_rows.hpp"

#include <bifovea/bench/motion_clip.hpp>

namespace bifovea::bench {
namespace {

constexpr Size row_frame_size{1920, 1080};

std::vector<OperatorRow> colour_and_geometry_rows() {
  constexpr Size small{640, 360};
  // Turned by 17 degrees about the frame's centre, and tilted a little.
  const NumberRows turned{
      {1.0043, 0.311572, -172.381}, {-0.265372, 0.967105, 272.52}, {5e-05, 2e-05, 0.9412}};
  return {{"op-grey", "to_grey", RowInput::rgb},
          {"op-nv12", "convert_colour", RowInput::nv12, {{"source", "nv12"}, {"target", "rgb"}}},
          {"op-lab", "convert_colour", RowInput::rgb, {{"source", "rgb"}, {"target", "lab"}}},
          {"op-area", "resize", RowInput::rgb, {{"size", small}, {"interpolation", "area"}}},
          {"op-antialias",
           "resize",
           RowInput::rgb,
           {{"size", small}, {"interpolation", "cubic"}, {"antialias", true}}},
          {"op-tensor", "to_tensor", RowInput::rgb, {{"size", small}}},
          {"op-warp", "warp", RowInput::rgb, {{"matrix", turned}}}};
}

std::vector<OperatorRow> filter_rows() {
  return {{"op-gaussian-7", "gaussian_blur", RowInput::rgb, {{"sigma", 1}}},
          {"op-gaussian-31", "gaussian_blur", RowInput::grey, {{"sigma", 5}}},
          {"op-box-31", "box_blur", RowInput::grey, {{"side", 31}}},
          {"op-median-5", "median", RowInput::grey, {{"side", 5}}},
          {"op-median-15", "median", RowInput::grey, {{"side", 15}}},
          {"op-erode-15", "erode", RowInput::grey, {{"element", 15}}},
          {"op-bilateral-9",
           "bilateral",
           RowInput::rgb,
           {{"diameter", 9}, {"sigma_colour", 25}, {"sigma_space", 3}}}};
}

std::vector<OperatorRow> measuring_rows() {
  return {{"op-clahe", "clahe", RowInput::grey, {{"clip", 2}, {"tiles", 8}}},
          {"op-integral", "integral", RowInput::grey},
          {"op-canny", "canny", RowInput::grey, {{"low", 50}, {"high", 150}}, 1},
          {"op-distance", "distance_transform", RowInput::mask, {}, 1}};
}

/// BT.601 in limited range. A pair of chroma is that of its block's first pixel.
void write_nv12(const HostImage<Rgb>& frame, std::uint8_t* out) {
  const auto mix = [](Rgb colour, int red, int green, int blue, int offset) {
    const int sum = red * colour.red + green * colour.green + blue * colour.blue;
    return static_cast<std::uint8_t>((sum + 256 * offset + 128) >> 8);
  };
  for (const Rgb colour : frame.pixels()) *out++ = mix(colour, 66, 129, 25, 16);
  for (int y = 0; y < frame.size().height; y += 2) {
    for (int x = 0; x < frame.size().width; x += 2) {
      *out++ = mix(frame(x, y), -38, -74, 112, 128);
      *out++ = mix(frame(x, y), 112, -94, -18, 128);
    }
  }
}

}  // namespace

std::vector<OperatorRow> operator_rows() {
  std::vector<OperatorRow> rows;
  for (const auto& group : {colour_and_geometry_rows(), filter_rows(), measuring_rows()})
    rows.insert(rows.end(), group.begin(), group.end());
  return rows;
}

ArrayShape input_shape_of(const OperatorRow& row) {
  ArrayShape shape{
      {ElementType::u8, row.input == RowInput::rgb ? 3 : 1}, row_frame_size, row.images};
  if (row.input == RowInput::nv12) shape.size.height += shape.size.height / 2;
  return shape;
}

HostArray input_of(const OperatorRow& row, const DataFolder& data) {
  HostArray batch(input_shape_of(row));
  HostImage<Rgb> frame(row_frame_size);
  int z = 0;
  for (const HostImage<Rgb>& original : load_clip(data, row.images)) {
    scale_into(original, frame);
    if (row.input == RowInput::rgb) {
      std::ranges::copy(frame.pixels(), batch.view<Rgb>(z++).row(0));
      continue;
    }
    std::uint8_t* const out = batch.view<std::uint8_t>(z++).row(0);
    if (row.input == RowInput::nv12) {
      write_nv12(frame, out);
    } else if (row.input == RowInput::grey) {
      std::ranges::transform(frame.pixels(), out, &Rgb::green);
    } else {
      std::ranges::transform(frame.pixels(), out, [](Rgb colour) -> std::uint8_t {
        return colour.green > 100 ? 255 : 0;
      });
    }
  }
  return batch;
}

}  // namespace bifovea::bench
