#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"
#include "imaging/yuv_gains.hpp"

namespace bifovea::imaging {
namespace {

/// The kernel's Layout.
struct StoredLayout {
  Size upright, result;
  int luma_step, chroma_step, chroma_shift_x, chroma_shift_y;
  int padding_bits, sample_mask;
  int transposed, from_right, from_bottom;
};

Defines conversion_defines(const StoredFormat& format, Size size) {
  return {{"GROUP_SIZE", tuning::plain_group_size},
          {"DEEP", format.bits > 8},
          {"CHANNELS", format.result().channels},
          {"IS_YUV", format.colours > Colours::rgb},
          {"SCALES", size != format.upright_size()}};
}

}  // namespace

FrameConverter::FrameConverter(const Device& device, const StoredFormat& format, Size size)
    : format_(format),
      size_(detail::checked_image_size(size)),
      convert_(
          Program::built_in(device, "imaging/convert_frame.cl", conversion_defines(format, size))
              .kernel("convert_frame")) {}

DeviceArray FrameConverter::run(Queue& queue, const Components<detail::Region>& stored) const {
  const StoredLayout layout{format_.upright_size(),
                            size_,
                            format_.luma_step,
                            format_.chroma_step,
                            format_.chroma_shift_x,
                            format_.chroma_shift_y,
                            format_.padding_bits,
                            (1 << format_.bits) - 1,
                            static_cast<int>(format_.turn.transposed),
                            static_cast<int>(format_.turn.from_right),
                            static_cast<int>(format_.turn.from_bottom)};
  DeviceArray result(queue.device(), shape_of(format_.result(size_)));
  const auto launch = [&]<class Sample>(Sample) {
    queue.launch(convert_, pixel_grid(convert_, size_), Image<Sample>(stored[0]),
                 Image<Sample>(stored[1]), Image<Sample>(stored[2]), layout, gains_of(format_),
                 Image<Sample>(result.region()));
  };
  format_.bits > 8 ? launch(std::uint16_t{}) : launch(std::uint8_t{});
  return result;
}

}  // namespace bifovea::imaging
