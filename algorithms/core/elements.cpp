#include <cmath>
#include <cstring>
#include <limits>

#include <bifovea/internal/elements.hpp>

namespace bifovea::detail {
namespace {

/// Calls `use` with a value of the C++ type that holds such an element.
template <class Use>
auto with_type(ElementType type, const Use& use) {
  switch (type) {
    case ElementType::u16:
      return use(std::uint16_t{});
    case ElementType::i16:
      return use(std::int16_t{});
    case ElementType::i32:
      return use(std::int32_t{});
    case ElementType::f16:
      return use(Float16{});
    case ElementType::f32:
      return use(float{});
    case ElementType::u32:
      return use(std::uint32_t{});
    case ElementType::u64:
      return use(std::uint64_t{});
    case ElementType::boolean:
      return use(bool{});
    default:
      return use(std::uint8_t{});
  }
}

template <class Stored>
Stored nearest_element(double value) {
  if constexpr (std::is_same_v<Stored, Float16>) {
    return Float16::nearest_to(static_cast<float>(value));
  } else if constexpr (std::is_same_v<Stored, float>) {
    return static_cast<float>(value);
  } else {
    using Limits = std::numeric_limits<Stored>;
    if (value >= static_cast<double>(Limits::max())) return Limits::max();
    if (std::isnan(value)) return {};
    return static_cast<Stored>(std::max<double>(std::nearbyint(value), Limits::min()));
  }
}

}  // namespace

double element_at(const HostArray& array, ElementPlace place) {
  const ArrayShape& shape = array.shape();
  const std::size_t index =
      (std::size_t(place.y) * shape.size.width + place.x) * shape.pixel.channels + place.channel;
  return with_type(shape.pixel.element, [&]<class Stored>(Stored stored) {
    std::memcpy(static_cast<void*>(&stored), array.data(place.z) + index * sizeof(Stored),
                sizeof(Stored));
    if constexpr (std::is_same_v<Stored, Float16>) {
      return double{stored.value()};
    } else {
      return static_cast<double>(stored);
    }
  });
}

HostArray array_of(const ArrayShape& shape, const std::function<double(ElementPlace)>& value) {
  HostArray array(shape);
  with_type(shape.pixel.element, [&]<class Stored>(Stored) {
    auto* next = reinterpret_cast<Stored*>(array.data());
    for (int z = 0; z < shape.depth; ++z) {
      for (int y = 0; y < shape.size.height; ++y) {
        for (int i = 0; i < shape.size.width * shape.pixel.channels; ++i) {
          *next++ = nearest_element<Stored>(
              value({i / shape.pixel.channels, y, i % shape.pixel.channels, z}));
        }
      }
    }
  });
  return array;
}

}  // namespace bifovea::detail
