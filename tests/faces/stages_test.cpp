#include <cmath>

#include <bifovea/reference/faces.hpp>

#include "algorithms/faces/grouping.hpp"
#include "algorithms/faces/pyramid.hpp"
#include "tests/support/cascades.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {
namespace {

std::vector<Face> in_order(std::vector<Face> faces) {
  const auto key = [](const Face& face) {
    return std::tuple(face.box.x, face.box.y, face.box.width, face.box.height, face.score);
  };
  std::sort(faces.begin(), faces.end(), [&](auto& a, auto& b) { return key(a) < key(b); });
  return faces;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(faces_stages)

BOOST_AUTO_TEST_CASE(each_level_of_a_pyramid_is_the_resized_photo) {
  on_every_device([](Queue& queue) {
    faces::Pyramid pyramid(queue.device());
    for (const Size size : {Size{131, 67}, {1, 1}, {300, 200}}) {
      const auto photo = noise(size, 1);
      pyramid.lay_out(queue, size, std::array{0.6F, 1.0F, 1.1F, 2.0F, 7.3F, 500.0F});
      pyramid.build(queue, GuardedImage<std::uint8_t>(queue, photo).image());
      BOOST_TEST(pyramid.levels().at(1).size == size);
      for (std::size_t i = 0; i < pyramid.levels().size(); ++i) {
        BOOST_TEST(same_pixels(queue.download(pyramid.image(i)),
                               reference::resize(photo, pyramid.levels()[i].size)));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(the_inverse_root_is_that_of_double_arithmetic) {
  constexpr const char* source = R"(
#include "faces/contrast.h"
KERNEL(64) roots_of(GLOBAL const ulong* values, GLOBAL float* roots) {
  roots[group_x() * 64 + item_id()] = inverse_root(values[group_x() * 64 + item_id()]);
})";
  constexpr int count = 1 << 18;
  Random random(1);
  std::vector<std::uint64_t> values;
  std::vector<float> expected;
  for (int i = 0; i < count; ++i) {
    const std::uint64_t high = random.word();
    values.push_back(1 + ((high << 32 | random.word()) >> (17 + i % 47)));
    expected.push_back(static_cast<float>(1 / std::sqrt(static_cast<double>(values.back()))));
  }
  on_every_device([&](Queue& queue) {
    const Buffer<std::uint64_t> input(queue.device(), count);
    const Buffer<float> roots(queue.device(), count);
    queue.upload(values, input);
    queue.launch(Program(queue.device(), "roots.cl", source).kernel("roots_of"),
                 Grid{count / 64, 1}, input, roots);
    BOOST_TEST((queue.download(roots) == expected));
  });
}

BOOST_AUTO_TEST_CASE(grouping_equals_the_comparison_of_all_pairs) {
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    const int spread = random.between(20, 400);
    std::vector<Rect> boxes;
    for (int side = random.between(4, 30); side < 70; side += random.between(1, 9)) {
      for (int i = random.between(0, 60); i > 0; --i) {
        boxes.push_back({random.between(0, spread), random.between(0, spread), side, side * 3 / 4});
      }
    }
    if (round % 2 == 0) {  // As a scan gives them.
      std::sort(boxes.begin(), boxes.end(),
                [](Rect a, Rect b) { return std::pair(a.width, a.y) < std::pair(b.width, b.y); });
    }
    const std::vector<Face> windows = reference::group_boxes(boxes, 0);
    for (const int neighbors : {1, 3}) {
      BOOST_TEST(same_faces(in_order(faces::group_windows(windows, neighbors)),
                            in_order(reference::group_boxes(boxes, neighbors))));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
