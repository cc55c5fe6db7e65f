#include <bifovea/io.hpp>
#include <bifovea/reference/sparse.hpp>

#include "algorithms/faces/scanner.hpp"
#include "algorithms/faces/sparse_grouping.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/guarded_image.hpp"
#include "tests/support/sparse_examples.hpp"

namespace bifovea::test {
namespace {

/// Returns how many windows pass.
std::size_t check_against_reference(const sparse::Model& model,
                                    const HostImage<std::uint8_t>& photo,
                                    const FaceParameters& parameters) {
  BOOST_TEST_INFO_SCOPE("a photo of " << photo.size());
  const auto expected = reference::sparse_candidates(model, photo, parameters);
  const Cascade cascade = sparse::make_cascade(model);
  on_every_device([&](Queue& queue) {
    const auto scanner = cascade.model().make_scanner(queue.device(), parameters);
    const GuardedImage<std::uint8_t> image(queue, photo);
    faces::Pyramid pyramid(queue.device());
    faces::CandidateList list(queue.device());
    pyramid.lay_out(queue, photo.size(), scanner->scales(photo.size()));
    scanner->prepare(queue, pyramid);
    pyramid.build(queue, image.image());
    const auto found =
        faces::in_reading_order(list.gather(queue, [&] { scanner->scan(queue, pyramid, list); }));
    BOOST_TEST(found.size() == expected.size());
    BOOST_TEST((found == expected));
  });
  return expected.size();
}

std::vector<Face> grouped(const std::vector<sparse::Hit>& hits, int least_score, int neighbors) {
  return sparse::group_hits(hits, {400, 300}, {{24, 24}, false, {0}, least_score, {}}, neighbors);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tiny_sparse)

BOOST_AUTO_TEST_CASE(one_turned_tile_equals_the_reference) {
  const sparse::Model model{{12, 12}, true, {20}, 0, {random_pose({2, 9, 5}, 1)}};
  with_cpu_kernels_too([&] {
    BOOST_TEST(check_against_reference(model, clutter({70, 60}, 1),
                                       {.scale = 4, .min_size = {{48, 48}}}) > 3);
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(faces_sparse)

BOOST_AUTO_TEST_CASE(every_window_of_every_view_equals_the_reference) {
  const sparse::Model model{{24, 24},
                            true,
                            {-30, 0, 135},
                            0,
                            {random_pose({3, 4, 6, 17, 40, 130}, 2), random_pose({1}, 3)}};
  BOOST_TEST(check_against_reference(model, clutter({211, 203}, 2), {.scale = 1.7}) > 10000);
  BOOST_TEST(check_against_reference(model, clutter({24, 24}, 3), {}) > 0);
  const sparse::Model slim{{13, 24}, false, {0}, 0, {random_pose({4, 8}, 4)}};
  BOOST_TEST(check_against_reference(slim, clutter({301, 25}, 4), {}) > 100);
  BOOST_TEST(check_against_reference(slim, clutter({20, 15}, 5), {.min_size = {{7, 7}}}) > 0);
}

BOOST_AUTO_TEST_CASE(flat_and_tiny_photos_hold_nothing) {
  const Cascade lenient = sparse::make_cascade({{24, 24}, false, {0}, 0, {{{{sparse::Weak{}}}}}});
  on_every_device([&](Queue& queue) {
    FaceDetector detector(queue.device(), lenient);
    BOOST_TEST(!detector.run(queue, clutter({60, 50}, 1)).empty());
    BOOST_TEST(detector.run(queue, HostImage<std::uint8_t>({60, 50}, 99)).empty());
    BOOST_TEST(detector.run(queue, clutter({1, 1}, 1)).empty());
    BOOST_TEST(detector.run(queue, clutter({23, 400}, 1)).empty());
  });
}

BOOST_AUTO_TEST_CASE(a_face_is_the_weighted_mean_of_its_windows) {
  // They weigh 96 and 32, and lie on both sides of a square of the index, and of 180 degrees.
  const std::vector<Face> faces = grouped({{62, 100, 2, 170, 88}, {70, 104, 2.5, -150, 24}}, 0, 1);
  BOOST_TEST_REQUIRE(faces.size() == 1);
  BOOST_TEST((faces[0] == Face{{38, 76, 51, 51}, 4, 180}));
}

BOOST_AUTO_TEST_CASE(weak_lonely_and_covered_groups_are_dropped) {
  std::vector<sparse::Hit> hits(4, {100, 100, 4, 0, 24});
  hits.insert(hits.end(), 4, {125, 130, 1, 0, 20});
  hits.insert(hits.end(), 4, {300, 100, 1, 0, 8});
  hits.insert(hits.end(), 3, {300, 200, 1, 0, 500});
  BOOST_TEST(grouped(hits, 64, 3).size() == 2);
  BOOST_TEST(grouped(hits, 65, 3).size() == 1);
  BOOST_TEST(grouped(hits, 65, 2).size() == 3);
  BOOST_TEST(grouped(hits, 65, 0).size() == hits.size());
}

BOOST_AUTO_TEST_CASE(the_built_in_model_finds_the_class_of_57,
                     *boost::unit_test::precondition(has_data)) {
  if (!find_face_model()) {
    BOOST_TEST(fails_with<FileError>(built_in_cascade, {"BIFOVEA_FACE_MODEL", "--cascade"}));
    return;
  }
  const auto photo = to_grey(read_picture(data_folder() / "faces/eval/cmu_class57.jpg"));
  std::optional<std::vector<Face>> first;
  on_every_device([&](Queue& queue) {
    const auto faces = FaceDetector(queue.device(), built_in_cascade(), {.min_size = {{32, 32}}})
                           .run(queue, photo);
    BOOST_TEST(faces.size() >= 56);
    BOOST_TEST(faces.size() <= 60);
    if (first) BOOST_TEST((faces == *first));
    first = faces;
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
