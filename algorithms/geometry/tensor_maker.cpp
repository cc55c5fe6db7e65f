#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <bifovea/internal/text.hpp>
#include <bifovea/tensor.hpp>

#include "core/operation_kit.hpp"
#include "core/variants/geometry_shapes.hpp"
#include "geometry/tensor_shapes.hpp"

namespace bifovea {
namespace {

/// These two are as tensor.cl takes them.
struct Normalising {
  std::array<float, max_channels> gains{}, offsets{};
  float fill = 0;
  int letterbox = 0;
};

struct ListedBoxes {
  int columns, rows, images;
};

/// One number may stand for every channel.
std::vector<double> for_each_channel(const Settings& settings, const char* name, int channels) {
  std::vector<double> numbers;
  for (const std::vector<double>& row : settings.at(name).as<NumberRows>())
    numbers.insert(numbers.end(), row.begin(), row.end());
  if (numbers.size() == 1) numbers.resize(channels, numbers.front());
  if (std::ssize(numbers) == channels) return numbers;
  throw ParameterError(detail::concat(name, " must be one number, or one for each of the image's ",
                                      channels, channels == 1 ? " channel" : " channels", ", not ",
                                      numbers.size()));
}

Normalising normalising_of(PixelType pixel, const Settings& settings) {
  const double white = kind_of(pixel.element) == 'f' ? 1 : (1 << 8 * bytes_in(pixel.element)) - 1;
  const auto means = for_each_channel(settings, "mean", pixel.channels);
  const auto deviations = for_each_channel(settings, "std", pixel.channels);
  Normalising made;
  for (int channel = 0; channel < pixel.channels; ++channel) {
    if (deviations[channel] <= 0)
      throw ParameterError(detail::concat("std must be above 0, not ", deviations[channel]));
    made.gains[channel] = static_cast<float>(1 / (white * deviations[channel]));
    made.offsets[channel] = static_cast<float>(-means[channel] / deviations[channel]);
  }
  made.fill = settings.at("border_value").as<float>();
  made.letterbox = int{settings.at("letterbox").as<bool>()};
  return made;
}

}  // namespace

int geometry::count_crops(int images, std::optional<Size> boxes) {
  if (!boxes) return images;
  if (boxes->width != 4 && boxes->width != 5) {
    throw ParameterError(detail::concat(
        "a box must be x, y, width and height, or an image's number and then those, not ",
        boxes->width, " numbers"));
  }
  if (boxes->width == 5 || images == 1) return boxes->height;
  if (boxes->height == 1 || boxes->height == images) return images;
  throw ParameterError(detail::concat(images, " images need one box, or one each, not ",
                                      boxes->height,
                                      "; to say which image a box is in, put its number first"));
}

ArrayShape geometry::shape_of_tensor(PixelType pixel, const Settings& settings, int crops) {
  normalising_of(pixel, settings);
  const auto size = settings.at("size").as<Size>();
  detail::require_range("the tensor's height", size.height, 1, max_image_side / pixel.channels);
  detail::require_range("the number of crops", crops, 1, max_array_depth);
  const bool is_half = settings.at("dtype").as<std::string>() == "float16";
  return {{is_half ? ElementType::f16 : ElementType::f32},
          {size.width, size.height * pixel.channels},
          crops};
}

struct TensorMaker::State {
  Device device;
  PixelType pixel;
  ArrayShape one_crop;
  Normalising normalising;
  Kernel kernel;
  DeviceArray no_boxes;  ///< It is passed, and never read.
};

TensorMaker::TensorMaker(const Device& device, PixelType pixel, const Settings& settings) {
  const Settings all = find_operation("to_tensor").job_for({{pixel, {1, 1}}}, settings).settings;
  if (all.at("boxes").has_value()) throw ParameterError("a TensorMaker takes its boxes in run()");
  const ArrayShape one_crop = geometry::shape_of_tensor(pixel, all, 1);
  const Kernel kernel =
      kernel_for(device, "geometry/tensor.cl", "make_tensor",
                 {{"GROUP_SIZE", tuning::tensor_shape.group_size},
                  {"COLUMNS", tuning::tensor_shape.across},
                  {"ROWS", tuning::tensor_shape.rows},
                  {"CHANNELS", pixel.channels},
                  {"MOST_BOX_SIDE", most_box_side}},
                 {{"ELEMENT", pixel.element}, {"RESULT", one_crop.pixel.element}});
  state_ = std::make_shared<const State>(State{device, pixel, one_crop, normalising_of(pixel, all),
                                               kernel,
                                               DeviceArray(device, {{ElementType::i32}, {1, 1}})});
}

DeviceArray TensorMaker::allocate(int crops) const {
  detail::require_range("the number of crops", crops, 1, max_array_depth);
  const ArrayShape& shape = state_->one_crop;
  const std::size_t crop_bytes = shape.row_bytes() * shape.size.height;
  if (crop_bytes * crops > std::numeric_limits<std::uint32_t>::max()) {
    throw ParameterError(detail::concat("a tensor of ", crops, " crops of ", crop_bytes,
                                        " bytes reaches past the limit of 4 GiB"));
  }
  detail::Region region = detail::allocate_buffer(state_->device, crops, crop_bytes);
  region.pitch = region.row_bytes = shape.row_bytes();
  region.rows = shape.size.height;
  region.depth = crops;
  region.slice_pitch = crop_bytes;
  return {region, shape.pixel};
}

int TensorMaker::crops_of(const DeviceArray& images, const std::optional<DeviceArray>& boxes) {
  if (!boxes) return images.shape().depth;
  const ArrayShape table = boxes->shape();
  detail::require_shape("the array of boxes", table, {{ElementType::i32}, table.size});
  return geometry::count_crops(images.shape().depth, table.size);
}

void TensorMaker::run(Queue& queue, const DeviceArray& images,
                      const std::optional<DeviceArray>& boxes, const DeviceArray& tensor) const {
  const State& state = *state_;
  detail::require_pixel_type(images.pixel(), state.pixel);
  ArrayShape shape = state.one_crop;
  shape.depth = crops_of(images, boxes);
  detail::require_shape("the tensor", tensor.shape(), shape);
  const DeviceArray& table = boxes ? *boxes : state.no_boxes;
  if (detail::overlap(images.region(), tensor.region()) ||
      detail::overlap(table.region(), tensor.region()))
    throw ParameterError("the tensor overlaps the images or their boxes");

  const Size size{shape.size.width, shape.size.height / state.pixel.channels};
  const auto [group_size, columns, rows] = tuning::tensor_shape;
  const Grid grid{detail::divide_up(size.width, columns),
                  detail::divide_up(size.height, group_size / columns * rows), shape.depth};
  const Size listed = boxes ? table.shape().size : Size{0, 0};
  queue.launch(state.kernel, grid, images, images.shape().size, table,
               ListedBoxes{listed.width, listed.height, images.shape().depth}, state.normalising,
               size, tensor);
}

}  // namespace bifovea
