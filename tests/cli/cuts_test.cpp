#include <bifovea/io.hpp>
#include <nlohmann/json.hpp>

#include "host/io/picture_frames.hpp"
#include "tests/graphcut/cutout_checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

struct CutoutFiles {
  CutoutFiles() {
    write_png(photo, scene.photo);
    HostImage<Rgb> painted = scene.photo;
    for (std::size_t i = 0; i < painted.size().area(); ++i) {
      if (marks.pixels()[i] != Mark::none)
        painted.data()[i] = marks.pixels()[i] == Mark::object ? Rgb{0, 255, 255} : Rgb{219, 0, 0};
    }
    write_png(scribbles, painted);
  }

  [[nodiscard]] Outcome cutout(const Words& words) const {
    return run_bifovea(Words{"cutout", photo, "-o", mask} + words);
  }

  void check_refusal(const Words& words, int status,
                     std::initializer_list<std::string> parts) const {
    const Outcome outcome = cutout(words);
    BOOST_TEST(outcome.status == status);
    BOOST_TEST(mentions(outcome.err, parts));
  }

  TemporaryFolder folder;
  bench::CutScene scene = bench::render_cut_scene({100, 80}, 1);
  HostImage<Mark> marks = scene_scribbles({100, 80});
  std::string photo = folder / "photo.png";
  std::string scribbles = folder / "scribbles.png";
  std::string mask = folder / "mask.png";
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_cuts, CutoutFiles)

BOOST_AUTO_TEST_CASE(maxflow_gives_the_flow_the_energy_and_the_labels) {
  const std::string grid = folder.file("grid.txt", "3 1 2\n0 0 0\n100 -5 4\n0 -7 50\n7 10\n");
  const Outcome outcome = run_bifovea({"maxflow", grid, "-o", mask, "--json"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  const auto json = nlohmann::json::parse(outcome.out);
  BOOST_TEST(json.at("flow") == 9);
  BOOST_TEST(json.at("energy") == 6);
  BOOST_TEST(to_grey(read_picture(mask)).pixels() == (std::vector<std::uint8_t>{255, 0, 0}));

  const std::string before = read_bytes(mask);
  const Outcome short_file =
      run_bifovea({"maxflow", folder.file("short.txt", "3 1 2 0 0 0 1"), "-o", mask});
  BOOST_TEST(short_file.status == 1);
  BOOST_TEST(mentions(short_file.err, {"short.txt", "costs of label 0", "1 of the 3"}));
  BOOST_TEST(read_bytes(mask) == before);
}

BOOST_AUTO_TEST_CASE(a_box_gives_the_reference_s_mask_and_a_transparent_photo_every_time) {
  const Words words{"--box", "13,10,74,59", "--iterations", "2", "--rgba", folder / "cut.png"};
  BOOST_TEST_REQUIRE(cutout(words).status == 0);
  const Mask expected =
      reference::cut_out(scene.photo, Rect{13, 10, 74, 59}, {HostImage<Mark>({100, 80})}, {2});
  BOOST_TEST(overlap(expected, scene.truth) > 0.9);
  BOOST_TEST(same_pixels(to_grey(read_picture(mask)), expected));
  const Picture cut = read_picture(folder / "cut.png");
  BOOST_TEST(same_pixels(io::alpha_of(cut), expected));
  BOOST_TEST(same_pixels(io::to_rgb(cut, 8), scene.photo));
  const std::string first = read_bytes(mask);
  for (int again = 0; again < 2; ++again)
    BOOST_TEST((cutout(words).status == 0 && read_bytes(mask) == first));
}

BOOST_AUTO_TEST_CASE(scribbles_over_the_photo_in_a_colour_of_one_s_own) {
  const Outcome outcome = cutout({"--scribbles", scribbles, "--object-colour", "#00ffff"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(
      same_pixels(to_grey(read_picture(mask)), reference::cut_out(scene.photo, {}, {marks}, {})));
  check_refusal({"--scribbles", scribbles}, 1,
                {"no strokes of --object-colour 255,255,207", "0,255,255"});
  check_refusal({"--scribbles", scribbles, "--box", "13,10,74,59"}, 0,
                {"0,255,255", "marks nothing"});
}

BOOST_AUTO_TEST_CASE(odd_boxes_get_a_note_and_bad_words_a_refusal) {
  check_refusal({"--box", "5,5,2,2"}, 0, {"the mask is empty"});
  check_refusal({"--box", "-5,-5,2147483647,100"}, 0, {"cut to 100x80 at 0,0"});
  check_refusal({"--box", "100,0,5,5"}, 2, {"outside the photo of 100x80"});
  check_refusal({"--box", "1,2,3"}, 2, {"X,Y,W,H"});
  check_refusal({"--box", "1,2,0,3"}, 2, {"at least 1"});
  check_refusal({}, 2, {"--box, --scribbles or both"});
  check_refusal({"--box", "1,2,3,4", "--iterations", "0"}, 2, {"iterations"});
  check_refusal({"--box", "1,2,3,4", "--object-colour", "1,2,3"}, 2, {"--scribbles"});
  check_refusal({"--scribbles", scribbles, "--background-colour", "1,2,300"}, 2,
                {"--background-colour"});
  check_refusal({"--box", "1,2,3,4", "--rgba", photo}, 2, {"photo.png"});
  write_png(scribbles, Mask({5, 5}));
  check_refusal({"--scribbles", scribbles}, 1, {"5x5", "100x80"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
