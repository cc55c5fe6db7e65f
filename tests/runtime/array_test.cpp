#include <bifovea/internal/elements.hpp>
#include <bifovea/internal/samples.hpp>
#include <bit>
#include <cmath>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

using enum ElementType;

constexpr std::array picture_types{u8, u16, i16, i32, f16, f32};

constexpr const char* converting_kernel = R"(
#include "prelude/arrays.h"
KERNEL(64) convert(ARRAY(const STORED_TYPE(FROM), from), int across, ARRAY(STORED_TYPE(TO), to)) {
  const int i = group_x() * 64 + item_id();
  if (i >= across) return;
  const VALUE_TYPE(FROM) value = LOAD(FROM, ARRAY_ROW(from, group_z(), group_y())[i]);
  ARRAY_ROW(to, group_z(), group_y())[i] = CONVERT(FROM, TO, CHANGE(value));
})";

Kernel converter(const Device& device, ElementType from, ElementType to, const char* change = "v") {
  return Program(device, "convert", converting_kernel, {},
                 {{"FROM", macro_for(from)}, {"TO", macro_for(to)}, {"CHANGE(v)", change}})
      .kernel("convert");
}

HostArray converted(Queue& queue, const HostArray& from, ElementType to, const char* change = "v") {
  const ArrayShape& shape = from.shape();
  const int across = shape.size.width * shape.pixel.channels;
  const DeviceArray result(queue.device(), shape.of(to));
  queue.launch(converter(queue.device(), shape.pixel.element, to, change),
               {detail::divide_up(across, 64), shape.size.height, shape.depth}, queue.upload(from),
               across, result);
  return queue.download(result);
}

/// Ties, the ends of each range, and what is not finite.
HostArray hard_values(ElementType type) {
  const std::vector<double> values{0,       0.5,      1.5,  2.5,      -0.5,      -1,     254.5,
                                   255.5,   2049,     2051, 32767.5,  -32768.5,  65504,  65519,
                                   65520,   65535.5,  1e-7, 0x1p-25,  0x3p-25,   6.1e-5, 0x1p31,
                                   -0x1p31, 16777217, 1e30, INFINITY, -INFINITY, NAN};
  return detail::array_of({{type, 3}, {9, 2}, 2}, [&](detail::ElementPlace at) {
    return values[(3 * at.x + at.channel + at.y + 2 * at.z) % values.size()];
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_arrays)

BOOST_AUTO_TEST_CASE(a_kernel_converts_between_any_two_types_as_the_host_does) {
  on_every_device([](Queue& queue) {
    for (const ElementType from : picture_types) {
      const HostArray values = hard_values(from);
      // Each way of loading, and each way of storing from an int and from a float.
      for (const ElementType to : picture_types) {
        if (from != i32 && from != f32 && to != f32) continue;
        const HostArray expected = detail::array_of(
            values.shape().of(to), [&](auto at) { return detail::element_at(values, at); });
        BOOST_TEST((converted(queue, values, to) == expected), name_of(from)
                                                                   << " to " << name_of(to));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(every_half_is_exact_on_the_host_and_the_device) {
  BOOST_TEST(Float16{0x3c00}.value() == 1);
  BOOST_TEST(Float16{0xfbff}.value() == -65504);
  BOOST_TEST(Float16{1}.value() == 0x1p-24F);
  const auto halves = samples::painted(
      {256, 256}, [](int x, int y) { return Float16{static_cast<std::uint16_t>(256 * y + x)}; });
  on_every_device([&](Queue& queue) {
    const HostArray floats = converted(queue, HostArray(halves), f32);
    const HostImage<float> values = floats.image<float>();
    const HostImage<Float16> back = converted(queue, floats, f16).image<Float16>();
    int wrong = 0;
    for (std::size_t i = 0; i < halves.pixels().size(); ++i) {
      const float value = halves.pixels()[i].value();
      const Float16 again = std::isnan(value) ? Float16{0x7e00} : halves.pixels()[i];
      wrong += std::bit_cast<int>(value) != std::bit_cast<int>(values.pixels()[i]) ||
               back.pixels()[i] != again || Float16::nearest_to(value) != again;
    }
    BOOST_TEST(wrong == 0);
  });
}

BOOST_AUTO_TEST_CASE(an_expression_specialises_a_kernel) {
  on_every_device([](Queue& queue) {
    const HostArray input(HostImage<std::uint8_t>({3, 2}, 100));
    BOOST_TEST(converted(queue, input, i16, "(5 - 3 *\nv)").image<std::int16_t>()(2, 1) == -295);
  });
}

BOOST_AUTO_TEST_CASE(views_and_slices_share_memory) {
  on_every_device([](Queue& queue) {
    const HostArray pixels = samples::textured({{u16, 3}, {9, 5}, 4});
    const DeviceArray batch = queue.upload(pixels);
    const DeviceArray part = batch.slices(1, 2).view({2, 1, 4, 3});
    BOOST_TEST(same_pixels(queue.download(part.slices(1).image<Rgb16>()),
                           HostImage<Rgb16>(pixels.image<Rgb16>(2).view().view({2, 1, 4, 3}))));
    const auto overlaps = [&](const DeviceArray& other) {
      return detail::overlap(part.region(), other.region());
    };
    BOOST_TEST(overlaps(batch.slices(2).view({5, 3, 1, 1})));
    BOOST_TEST(overlaps(batch.view({0, 0, 3, 2})));
    BOOST_TEST(!overlaps(batch.slices(3)));
    BOOST_TEST(!overlaps(batch.view({0, 4, 9, 1})));
    BOOST_TEST(!overlaps(batch.view({6, 0, 3, 5})));
  });
}

BOOST_AUTO_TEST_CASE(a_wrong_type_or_shape_is_refused) {
  on_every_device([](Queue& queue) {
    const auto refuses = [](const auto& action, const char* part) {
      return fails_with<ParameterError>(action, {part});
    };
    const DeviceArray batch(queue.device(), {{f32}, {4, 4}, 2});
    BOOST_TEST(refuses([&] { std::ignore = batch.slices(0).image<std::int32_t>(); },
                       "holds float32, not int32"));
    BOOST_TEST(refuses([&] { std::ignore = batch.image<float>(); }, "2 images of 4x4 float32"));
    BOOST_TEST(refuses([&] { std::ignore = batch.slices(1, 2); }, "number of slices"));
    BOOST_TEST(refuses([&] { DeviceArray(queue.device(), {{u8, 5}, {4, 4}}); }, "channels"));
    BOOST_TEST(refuses([&] { DeviceArray(queue.device(), {{f32}, {4096, 4096}, 64}); }, "4 GiB"));
    const Kernel kernel = converter(queue.device(), i32, f32);
    BOOST_TEST(refuses([&] { queue.launch(kernel, {}, batch, 4, batch); }, "32-bit floats"));
    BOOST_TEST(refuses(
        [&] {
          queue.launch(kernel, {1, 1, 0}, batch, 4, batch);
        },
        "depth of a grid"));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
