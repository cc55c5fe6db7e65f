#include <cmath>

#include "tests/graphcut/cutout_checks.hpp"
#include "tests/graphcut/networks.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(tiny_graphcut)

BOOST_AUTO_TEST_CASE(grids_that_cross_the_tiles_of_every_tiling) {
  for (const int connectivity : {4, 8}) {
    Random random(1);
    Network network({35, 14}, connectivity);
    for (std::size_t plane = 0; plane < network.planes.size(); ++plane) {
      std::generate_n(network.planes[plane].data(), network.size().area(), [&] {
        return plane >= 2 ? random.between(0, 9) : random.one_in(9) ? random.between(0, 40) : 0;
      });
    }
    with_cpu_kernels_too([&] { BOOST_TEST(check_cut(network) > 100); });
  }
}

BOOST_AUTO_TEST_CASE(floats_round_to_the_nearest_and_ties_to_even) {
  const std::vector<float> values{0.25F,         0.75F,         -1.25F,   1e-42F,
                                  1073741760.0F, 1073741824.0F, INFINITY, std::nanf("")};
  const int unusable = -most_capacity - 1;
  on_every_device([&](Queue& queue) {
    const GuardedImage<std::int32_t> whole(queue, Size{8, 1});
    const GuardedImage input(queue, HostImage<float>(HostView<const float>(values.data(), {8, 1})));
    Quantiser(queue.device(), 2).run(queue, input.image(), whole.image());
    BOOST_TEST(whole.read(queue).pixels() ==
                   (std::vector{0, 2, -2, 0, 2147483520, unusable, most_capacity, unusable}),
               boost::test_tools::per_element());
  });
}

BOOST_AUTO_TEST_CASE(cut_outs_from_a_box_and_reduced_from_scribbles) {
  const bench::CutScene small = bench::render_cut_scene({12, 11}, 1);
  check_cutout(small.photo, small.box, HostImage<Mark>({12, 11}), {1, 2},
               Stroke{Mark::background, {{5, 5}, {7, 6}}, 1});
  const Size size{46, 24};
  HostImage<Mark> dabs(size);
  reference::paint(dabs, {Mark::background, {{2, 2}}, 2});
  dabs(22, 12) = Mark::object;
  check_cutout(bench::render_cut_scene(size, 1).photo, {}, dabs, {1, 2, 1024});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
