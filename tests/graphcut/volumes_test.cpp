#include <bifovea/reference/volumes.hpp>

#include <bifovea/internal/elements.hpp>

#include "tests/graphcut/networks.hpp"

namespace bifovea::test {
namespace {

/// A view into a larger volume, so that rows and slices have gaps.
DeviceArray uploaded_with_gaps(Queue& queue, const HostArray& volume) {
  const auto [pixel, size, depth] = volume.shape();
  DeviceArray view =
      DeviceArray(queue.device(), {pixel, {size.width + 3, size.height + 2}, depth + 1})
          .slices(1, depth)
          .view({1, 1, size.width, size.height});
  queue.upload(volume, view);
  return view;
}

/// One voxel in `rarity` has a terminal.
std::int64_t check_volume_cut(Size size, int depth, int rarity, int most) {
  Random random(size.width + depth);
  std::vector<HostArray> planes;
  while (planes.size() < 8) {
    planes.push_back(detail::array_of({{ElementType::i32}, size, depth}, [&](auto) {
      return planes.size() >= 2      ? random.between(0, most / 4)
             : random.one_in(rarity) ? random.between(0, most)
                                     : 0;
    }));
  }
  const auto expected = reference::cut_volume(planes);
  on_every_device([&](Queue& queue) {
    const auto plane = [&](int i) { return uploaded_with_gaps(queue, planes[i]); };
    const DeviceArray labels = uploaded_with_gaps(queue, HostArray(expected.second.shape()));
    const VolumeGraph graph{
        plane(0), plane(1), {plane(2), plane(3)}, {plane(4), plane(5)}, {plane(6), plane(7)}};
    BOOST_TEST(VolumeCut(queue.device(), size, depth).solve(queue, graph, labels).flow ==
               expected.first);
    BOOST_CHECK(queue.download(labels) == expected.second);
  });
  return expected.first;
}

std::size_t check_volume_labels(Size size, int depth, int percent,
                                const VolumeLabelParameters& parameters) {
  Random random(percent);
  const HostArray mask = detail::array_of(
      {{}, size, depth}, [&](auto) { return random.between(0, 99) < percent ? 3 : 0; });
  const reference::VolumeLabeling expected = reference::label_volume(mask, parameters);
  on_every_device([&](Queue& queue) {
    VolumeLabeler labeler(queue.device(), size, depth, parameters);
    const DeviceArray labels = uploaded_with_gaps(queue, HostArray(expected.labels.shape()));
    BOOST_TEST(labeler.run(queue, uploaded_with_gaps(queue, mask), labels) ==
               std::ssize(expected.components));
    BOOST_CHECK(queue.download(labels) == expected.labels);
    BOOST_CHECK(labeler.components(queue) == expected.components);
  });
  return expected.components.size();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(volumes)

BOOST_AUTO_TEST_CASE(cuts_equal_the_references) {
  BOOST_TEST(check_volume_cut({37, 21}, 19, 2, 40) > 10000);
  BOOST_TEST(check_volume_cut({35, 26}, 20, 900, 40) > 100);
  BOOST_TEST(check_volume_cut({9, 9}, 9, 2, most_capacity) > 1LL << 36);
  for (const auto& [size, depth] :
       {std::pair{Size{1, 1}, 1}, {{1, 1}, 70}, {{40, 30}, 1}, {{1, 33}, 12}})
    check_volume_cut(size, depth, 3, 40);
}

BOOST_AUTO_TEST_CASE(labels_equal_the_references) {
  for (const int connectivity : {6, 18, 26}) {
    BOOST_TEST(check_volume_labels({131, 23}, 13, 12, {connectivity}) > 20U);
    for (const int percent : {0, 35, 95, 100})
      check_volume_labels({64, 9}, 7, percent, {connectivity, 3});
    check_volume_labels({1, 1}, 9, 50, {connectivity});
  }
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_and_a_cut_can_be_cancelled) {
  on_every_device([&](Queue& queue) {
    const Device& device = queue.device();
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          VolumeCut(device, {1024, 1024}, 257);
        },
        {"voxels"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          VolumeLabeler(device, {4, 4}, 4, {8});
        },
        {"6, 18 or 26"}));
    const ArrayShape shape{{ElementType::i32}, {2, 1}, 4000};
    const auto plane = [&](int z, int there, int elsewhere) {
      return queue.upload(detail::array_of(
          shape, [=](detail::ElementPlace at) { return at.z == z ? there : elsewhere; }));
    };
    VolumeCut solver(device, shape.size, shape.depth);
    const DeviceArray labels(device, shape.of(ElementType::u8)), ones = plane(0, 1, 1);
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          solver.solve(queue, {ones, ones, ones, ones, plane(7, -1, 1)}, labels);
        },
        {"behind", "slice 7"}));
    std::int64_t launches = 0;
    const SolveOptions options{.cancelled = [&] { return launches > 0; },
                               .progress = [&](std::int64_t made) { launches = made; }};
    BOOST_TEST(fails_with<Cancelled>(
        [&] {
          solver.solve(queue, {plane(0, 5, 0), plane(3999, 5, 0), ones, ones, ones}, labels,
                       options);
        },
        {"cancelled"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_volumes)

BOOST_AUTO_TEST_CASE(a_cut_and_labels) {
  with_cpu_kernels_too([] { BOOST_TEST(check_volume_cut({3, 2}, 4, 2, 40) > 0); });
  BOOST_TEST(check_volume_labels({35, 3}, 3, 20, {26, 2}) > 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
