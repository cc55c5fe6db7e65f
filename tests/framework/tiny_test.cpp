#include <bifovea/batch_algorithms.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/per_pixel.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(tiny_framework)

BOOST_AUTO_TEST_CASE(an_expression_and_its_totals) {
  const auto ramp = samples::painted({19, 3}, [](int x, int y) -> std::uint8_t { return x + y; });
  const auto expected = samples::painted({19, 3}, [](int x, int y) -> std::int16_t {
    return static_cast<std::int16_t>(-3 * (x + y) + std::min(x + 1, 18) + std::max(y - 1, 0));
  });
  on_every_device([&](Queue& queue) {
    const DeviceArray image = queue.upload(HostArray(ramp));
    const DeviceArray result = PerPixel("k * a + b(1, -1)", ElementType::i16)
                                   .run(queue, {{"a", image}, {"b", image}, {"k", -3}});
    BOOST_TEST(same_pixels(queue.download(result.image<std::int16_t>()), expected));
    BOOST_TEST((reduce(queue, Reduction::sum, image) == std::vector<Total>{570}));
    BOOST_TEST((reduce(queue, Reduction::least, result) == std::vector<Total>{-41}));
  });
}

BOOST_AUTO_TEST_CASE(a_batch_of_two_sizes) {
  on_every_device([](Queue& queue) {
    const Batch masks = upload(queue, {HostArray(HostImage<std::uint8_t>({3, 33}, 1)),
                                       HostArray(HostImage<std::uint8_t>({5, 2}, 1))});
    const Lists<Component> found = BatchLabeler(queue.device()).run(queue, masks);
    BOOST_TEST(found.at(0).at(0).area == 99);
    BOOST_TEST(found.at(1).at(0).area == 10);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
