#include <bifovea/grid_file.hpp>
#include <bifovea/io.hpp>

#include "runtime/device_state.hpp"
#include "tests/graphcut/networks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/mock_device.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(graphcut_large)

BOOST_AUTO_TEST_CASE(the_six_known_grids, *boost::unit_test::precondition(has_data)) {
  for (const auto& [name, energy] : std::map<std::string, int>{{"flower", 440476},
                                                               {"person", 345444},
                                                               {"sponge", 98663},
                                                               {"flower-seeds", 92097},
                                                               {"person-seeds", 140818},
                                                               {"sponge-seeds", 30730}}) {
    BOOST_TEST_INFO_SCOPE(name);
    const GridEnergy grid = read_grid_energy(data_folder() / "grids" / (name + ".txt.gz"));
    HostImage<std::uint8_t> expected =
        to_grey(read_picture(data_folder() / "grids" / (name + ".cut.png")));
    std::replace(expected.data(), expected.data() + grid.size().area(), 128, 255);
    const std::int64_t least_energy = energy;
    on_every_device([&](Queue& queue) {
      HostImage<std::uint8_t> labels(grid.size());
      BOOST_TEST(GraphCut(queue.device(), grid.size()).minimise(queue, grid.mrf(), labels).energy ==
                 least_energy);
      BOOST_TEST(same_pixels(labels, expected));
    });
  }
}

BOOST_AUTO_TEST_CASE(six_thousand_on_a_side_takes_memory_in_step_with_its_pixels) {
  const Size size{6000, 6000};
  HostImage<std::int32_t> source(size);
  const HostImage<std::int32_t> ones(size, 1);
  // Each seed fills its own sink and its four neighbours', which alone it can reach.
  for (int place = 10; place < size.width; place += 100) source(place, place) = 1000;
  on_every_device([&](Queue& queue) {
    const std::size_t before = queue.device().allocated_bytes();
    GraphCut solver(queue.device(), size);
    HostImage<std::uint8_t> labels(size);
    BOOST_TEST(solver.solve(queue, {source, ones, ones, ones}, labels).flow == 60 * 5);
    BOOST_TEST(std::ranges::count(labels.pixels(), 255) == 60);
    const std::size_t planes_shared = 4 * sizeof(std::int32_t) * size.area();
    BOOST_TEST(queue.device().allocated_bytes() - before + planes_shared <= 48 * size.area());
  });
}

BOOST_AUTO_TEST_CASE(a_grid_beyond_the_device_is_refused_before_any_work) {
  MockDevice::Log log;
  DeviceInfo info = MockDevice::integrated_gpu();
  info.memory_bytes = std::size_t{1} << 28;
  const Device device =
      detail::make_device(std::make_unique<MockDevice>(info, backend::Dialect{}, log), {},
                          detail::DiskCache(std::nullopt));
  BOOST_TEST(fails_with<DeviceError>(
      [&] {
        GraphCut(device, {6000, 6000});
      },
      {"6000x6000", "504000000"}));
  BOOST_TEST(log.compiled.empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
