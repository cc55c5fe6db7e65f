#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"
#include "imaging/filter_stages.hpp"

namespace bifovea {
namespace imaging {
namespace {

constexpr int widest_element = 255;

Kernel rank_kernel(const Device& device, const char* name) {
  return Program::built_in(device, "imaging/rank_filters.cl",
                           {{"GROUP_SIZE", tuning::plain_group_size}})
      .kernel(name);
}

struct Offset {
  int dx, dy;
};

Buffer<Offset> offsets_of(const Device& device, const Element& element) {
  const Size size = element.size();
  std::vector<Offset> offsets;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (element(x, y) != 0) offsets.push_back({x - size.width / 2, y - size.height / 2});
    }
  }
  if (offsets.empty()) throw ParameterError("the structuring element has no pixel set");
  Buffer<Offset> buffer(device, offsets.size());
  Queue(device).upload(offsets, buffer);
  return buffer;
}

/// A large rectangle is a row and then a column.
std::vector<Buffer<Offset>> parts_of(const Device& device, const Element& element) {
  const auto [width, height] = element.size();
  detail::require_range("the element's longer side", std::max(width, height), 1, widest_element);
  const bool full = std::count(element.pixels().begin(), element.pixels().end(), 0) == 0;
  if (!full || width * height <= 2 * (width + height)) return {offsets_of(device, element)};
  return {offsets_of(device, rectangle_element({width, 1})),
          offsets_of(device, rectangle_element({1, height}))};
}

class MorphologyStages final : public FilterStages {
 public:
  MorphologyStages(const Device& device, Size size, Morphology::Operation operation,
                   const Element& element)
      : kernel_(rank_kernel(device, "dilate_grey")) {
    detail::require_range("the operation", operation, Morphology::erode, Morphology::close);
    const auto parts = parts_of(device, element);
    const int flip = operation == Morphology::erode || operation == Morphology::open ? 255 : 0;
    for (const auto& part : parts) passes_.push_back({part, flip});
    if (operation == Morphology::open || operation == Morphology::close) {
      for (const auto& part : parts) passes_.push_back({part, 255 - flip});
    }
    if (passes_.size() > 1) scratch_.emplace(device, size);
  }

  /// Passes alternate between the scratch and the output, so as to end in the output.
  void run(Queue& queue, const Image<std::uint8_t>& input,
           const Image<std::uint8_t>& output) const override {
    const Image<std::uint8_t>* from = &input;
    std::size_t left = passes_.size();
    for (const auto& [offsets, flip] : passes_) {
      const Image<std::uint8_t>* to = left-- % 2 == 1 ? &output : &*scratch_;
      queue.launch(kernel_, pixel_grid(kernel_, input.size()), *from, input.size(), offsets,
                   static_cast<int>(offsets.size()), flip, *to);
      from = to;
    }
  }

 private:
  struct Pass {
    Buffer<Offset> offsets;
    int flip;
  };

  Kernel kernel_;
  std::vector<Pass> passes_;
  std::optional<Image<std::uint8_t>> scratch_;
};

class MedianStages final : public FilterStages {
 public:
  MedianStages(const Device& device, int side)
      : kernel_(rank_kernel(device, "median_grey")), side_(side) {
    require_median_side(side);
  }

  void run(Queue& queue, const Image<std::uint8_t>& input,
           const Image<std::uint8_t>& output) const override {
    queue.launch(kernel_, pixel_grid(kernel_, input.size()), input, input.size(), side_, output);
  }

 private:
  Kernel kernel_;
  int side_;
};

}  // namespace

void require_median_side(int side) {
  if (side < 3 || side > 9 || side % 2 == 0) {
    throw ParameterError(detail::concat("the side of a median must be 3, 5, 7 or 9, not ", side));
  }
}

}  // namespace imaging

Morphology::Morphology(const Device& device, Size size, Operation operation, const Element& element)
    : Filter(device, size,
             std::make_unique<imaging::MorphologyStages>(device, size, operation, element)) {}

MedianFilter::MedianFilter(const Device& device, Size size, int side)
    : Filter(device, size, std::make_unique<imaging::MedianStages>(device, side)) {}

}  // namespace bifovea
