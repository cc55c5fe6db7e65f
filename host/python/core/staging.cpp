#include "python/core/staging.hpp"

#include <bifovea/internal/conversions.hpp>

namespace bifovea::python {
namespace {

/// Only a pixel's length matters to a transfer.
template <std::size_t... Lengths>
struct Staged {
  using Any = std::variant<SharedImage<std::array<std::byte, Lengths>>...>;

  static void make(std::optional<Any>& staged, const Device& device, Size size,
                   std::size_t length) {
    std::ignore =
        ((length == Lengths &&
          (staged.emplace(SharedImage<std::array<std::byte, Lengths>>(device, size)), true)) ||
         ...);
  }
};

using AllStaged = Staged<1, 2, 3, 4, 6, 8>;

bool fits(const detail::Region& region, const Array& array) {
  return region.row_bytes == array.row_bytes() && region.rows == std::size_t(array.size.height);
}

}  // namespace

struct Staging::State {
  AllStaged::Any& staged_for(const Device& device, const Array& array) {
    if (!staged || !fits(region(), array) || pixel_bytes != array.form.pixel_bytes()) {
      staged.reset();
      pixel_bytes = array.form.pixel_bytes();
      AllStaged::make(staged, device, array.size, pixel_bytes);
    }
    return staged.value();
  }

  [[nodiscard]] detail::Region region() const {
    return std::visit([](const auto& shared) { return shared.image().region(); }, staged.value());
  }

  std::optional<AllStaged::Any> staged;
  std::size_t pixel_bytes = 0;
  std::optional<imaging::RedBlueSwap> swap;
};

Staging::Staging() : state_(std::make_unique<State>()) {}
Staging::~Staging() = default;

detail::Region Staging::upload(Queue& queue, const Array& array) {
  std::visit([&]<class Pixel>(
                 SharedImage<Pixel>& staged) { staged.upload(queue, array.view<const Pixel>()); },
             state_->staged_for(queue.device(), array));
  return state_->region();
}

detail::Region Staging::target(const Device& device, const Array& array) {
  state_->staged_for(device, array);
  return state_->region();
}

void Staging::download(Queue& queue, const Array& array) {
  const auto copy = [&]<class Pixel>(SharedImage<Pixel>& staged) {
    staged.read(queue, [&](HostView<const Pixel> from) {
      const HostView<Pixel> to = array.view<Pixel>();
      for (int y = 0; y < array.size.height; ++y)
        std::copy_n(from.row(y), array.size.width, to.row(y));
    });
  };
  std::visit(copy, state_->staged.value());
}

detail::Region Staging::swap_red_and_blue(Queue& queue, const detail::Region& pixels,
                                          const Array& array) {
  const FrameFormat format{array.size, 3, 8 * array.form.sample_bytes};
  std::optional<imaging::RedBlueSwap>& swap = state_->swap;
  if (!swap || swap->format() != format) swap.emplace(queue.device(), format);
  return swap->run(queue, pixels);
}

}  // namespace bifovea::python
