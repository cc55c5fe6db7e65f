// `bifovea stereo` with a calibration, and on folders and videos.
#include <bifovea/io.hpp>
#include <bifovea/reference/depth.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include <bifovea/reference/stereo.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/process.hpp"
#include "tests/support/stereo_pairs.hpp"
#include "tests/support/wall_scene.hpp"

namespace bifovea::test {
namespace {

using detail::concat;

const BlockMatchParameters small_search{.disparities = 16, .block = 5};

struct ScriptRig {
  /// In the script, `stereo` is the command with the parameters above.
  [[nodiscard]] Outcome run(const std::string& script) const {
    return run_script(folder.path(),
                      "stereo() { bifovea stereo --disparities 16 --block 5 \"$@\"; }\n" + script);
  }

  void check(int status, const std::string& script,
             std::initializer_list<std::string> parts = {}) const {
    const Outcome outcome = run(script);
    BOOST_TEST(outcome.status == status, script << ": " << outcome.err);
    BOOST_TEST(mentions(outcome.err, parts));
  }

  void check_refused(int status, const std::string& script,
                     std::initializer_list<std::string> parts) const {
    const std::size_t files = folder.entries().size();
    check(status, script, parts);
    BOOST_TEST(folder.entries().size() == files);
  }

  TemporaryFolder folder;
};

struct DepthRig : ScriptRig {
  DepthRig() {
    write_png(folder / "l.png", scene.photo(0));
    write_png(folder / "r.png", scene.photo(1));
    write_bytes(folder / "cv.yml", scene.intrinsics_yaml() + scene.pose_yaml(0.001));
    write_bytes(folder / "l.yaml", camera_info(rig.left, scene.size, "plumb_bob"));
    write_bytes(folder / "r.yaml", camera_info(rig.right, scene.size, "plumb_bob"));
  }

  /// Of the pixels, those whose depth is within 5% of the wall's, times `scale`.
  [[nodiscard]] double share_on_wall(const std::string& file, double scale = 1) const {
    const HostImage<float> metres = read_floats(folder / file);
    double count = 0;
    for (int y = 0; y < scene.size.height; ++y) {
      for (int x = 0; x < scene.size.width; ++x) {
        if (std::abs(metres(x, y) / scale / WallScene::depth_at(rig, x, y) - 1) < 0.05) ++count;
      }
    }
    return count / static_cast<double>(scene.size.area());
  }

  WallScene scene{{160, 120}};
  StereoRig rig = scene.rig(1);
};

struct StreamRig : ScriptRig {
  StreamRig() {
    std::array<std::string, 2> videos;
    videos.fill("YUV4MPEG2 W80 H45 F25:1 Cmono XCOLORRANGE=FULL\n");
    for (const int side : {0, 1}) {
      const std::string name = side == 0 ? "l" : "r";
      std::filesystem::create_directory(folder / name);
      for (int i = 0; i < 3; ++i) {
        const auto image = side == 0 ? pair(i).left : pair(i).right;
        write_png(folder / concat(name, '/', name, 9 + i, ".png"), image);
        videos[side].append("FRAME\n").append(image.pixels().begin(), image.pixels().end());
      }
      write_bytes(folder / (name + ".y4m"), videos[side]);
    }
    write_bytes(
        folder / "calib.txt",
        "cam0=[90 0 40;0 90 22;0 0 1]\ncam1=[90 0 42;0 90 22;0 0 1]\ndoffs=2\nbaseline=250");
  }

  static StereoPair pair(int number) { return patchwork({80, 45}, 0, 16, number); }
  static HostImage<std::int16_t> disparity(int number) {
    return reference::block_match(pair(number).left, pair(number).right, small_search);
  }
  [[nodiscard]] auto holds_pair(const std::string& file, int number) const {
    return same_pixels(read_floats(folder / file),
                       to_pixels(disparity(number), small_search.invalid()));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_depth, DepthRig)

BOOST_AUTO_TEST_CASE(raw_images_give_every_output) {
  const Outcome outcome =
      run("stereo --calib r.yaml l.png r.png --calib l.yaml --depth z.pfm --cloud c.ply --json "
          "--rectified-left a.png --rectified-right b.png");
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(mentions(outcome.err, {"l.yaml is the left camera's"}));
  BOOST_TEST(share_on_wall("z.pfm") > 0.5);
  const auto json = nlohmann::json::parse(outcome.out);
  BOOST_TEST(std::abs(json.at("rig").at("baseline_m").get<double>() - WallScene::baseline) < 1e-3);
  BOOST_TEST(
      mentions(read_bytes(folder / "c.ply"), {concat("vertex ", json.at("depth_pixels"), '\n')}));
  BOOST_TEST(
      same_pixels(to_grey(read_picture(folder / "a.png")),
                  reference::remap(scene.photo(0), rectification_map(rig.left, scene.size))));
  BOOST_TEST(
      same_pixels(to_grey(read_picture(folder / "b.png")),
                  reference::remap(scene.photo(1), rectification_map(rig.right, scene.size))));

  check(0, "stereo l.png r.png --calib l.yaml --calib r.yaml --depth z.png");
  const auto millimetres = reference::millimetres(read_floats(folder / "z.pfm")).pixels();
  BOOST_TEST((std::get<1>(read_picture(folder / "z.png").samples) == millimetres));
}

BOOST_AUTO_TEST_CASE(the_unit_is_said_and_may_be_given) {
  const std::string command = "stereo l.png r.png --calib cv.yml --alpha 1 ";
  check(0, command + "--depth z.npy", {"taken for millimetres", "--calib-unit"});
  BOOST_TEST(share_on_wall("z.npy") > 0.5);
  BOOST_TEST(run(command + "--depth z.npy --calib-unit 0.025").err == "");
  BOOST_TEST(share_on_wall("z.npy", 25) > 0.5);
  check(0, command + "--depth z.png --calib-unit m", {"65.535 m"});
  check(0, command + "--depth z.npy --max-depth 1");
  BOOST_TEST(share_on_wall("z.npy") == 0);
}

BOOST_AUTO_TEST_CASE(filling_stops_at_what_rectification_left_empty) {
  check(0,
        "bifovea stereo l.png r.png --calib l.yaml --calib r.yaml --method sgm --disparities 16 "
        "--fill --depth z.pfm");
  BOOST_TEST(share_on_wall("z.pfm") > 0.7);
  const HostImage<float> metres = read_floats(folder / "z.pfm");
  const auto white = reference::remap(HostImage<std::uint8_t>(scene.size, 255),
                                      rectification_map(rig.left, scene.size));
  BOOST_TEST(std::ranges::count(white.pixels(), 0) > 1000);
  int wrong = 0;
  for (std::size_t i = 0; i < scene.size.area(); ++i) {
    if (std::isfinite(metres.pixels()[i]) != (white.pixels()[i] == 255)) ++wrong;
  }
  BOOST_TEST(wrong == 0);
}

BOOST_AUTO_TEST_CASE(a_vertical_rig_gives_upright_depth) {
  scene = WallScene(scene.size, Side::above);
  rig = scene.rig(1);
  write_png(folder / "r.png", scene.photo(1));
  write_bytes(folder / "cv.yml", scene.intrinsics_yaml() + scene.pose_yaml(1));
  check(0, "stereo l.png r.png --calib cv.yml --alpha 1 --depth z.pfm", {"stands above"});
  BOOST_TEST(share_on_wall("z.pfm") > 0.5);
}

BOOST_AUTO_TEST_CASE(what_cannot_work_is_refused) {
  const std::string plain = "stereo l.png r.png ";
  const std::string ros = plain + "--calib l.yaml --calib r.yaml ";
  check_refused(2, plain, {"--output"});
  check_refused(2, plain + "--depth z.pfm", {"--depth needs --calib"});
  check_refused(2, ros + "-o d.pfm --method tile", {"--calib", "tile"});
  check_refused(2, ros + "-o d.pfm --alpha 0", {"alpha", "R and T"});
  check_refused(2, ros + "-o d.pfm --max-depth 3", {"--max-depth", "--depth"});
  check_refused(2, ros + "-o d.pfm --format png", {"--format", "ending"});
  check_refused(2, ros + "--depth z.pfm --calib-unit feet", {"feet"});
  check_refused(2, ros + "--cloud c.xyz", {"--cloud", ".ply"});
  check_refused(2, ros + "--rectified-left l.png", {"would replace the input"});
  check_refused(1, ros + "-o d.pfm --fisheye", {"plumb_bob", "fisheye"});
  check_refused(1, plain + "-o d.pfm --calib absent.yml", {"absent.yml"});
  check_refused(1, "sed -i s/'width: 160'/'width: 320'/ ?.yaml; " + ros + "-o d.pfm",
                {"320x120", "160x120"});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(cli_stereo_stream, StreamRig)

BOOST_AUTO_TEST_CASE(folders_give_files_named_after_the_left_images) {
  const Outcome outcome =
      run("stereo l r --calib calib.txt -o out --depth out --depth-format png --cloud out "
          "--preview p --json");
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  const auto json = nlohmann::json::parse(outcome.out);
  BOOST_TEST((json.at("frames") == 3 && json.at("complete") == true));
  for (int i = 0; i < 3; ++i) {
    const std::string stem = concat("/l", 9 + i);
    BOOST_TEST(holds_pair("out" + stem + ".pfm", i));
    const auto metres = reference::metres(disparity(i), {90, 90, 40, 22, 0.25, 2},
                                          small_search.invalid(), INFINITY);
    BOOST_TEST((std::get<1>(read_picture(folder / ("out" + stem + ".png")).samples) ==
                reference::millimetres(metres).pixels()));
    BOOST_TEST(read_bytes(folder / ("out" + stem + ".ply")).starts_with("ply"));
    BOOST_TEST(read_picture(folder / ("p" + stem + ".png")).channels == 3);
  }
}

BOOST_AUTO_TEST_CASE(videos_give_numbered_files_and_a_video) {
  check(0, "stereo l.y4m - -o d --format npy --preview p.y4m <r.y4m");
  for (int i = 0; i < 3; ++i) BOOST_TEST(holds_pair(concat("d/00000", i, ".npy"), i));
  BOOST_TEST(read_bytes(folder / "p.y4m").size() / (3 * 80 * 45) == 3);
  check(0, "stereo l r.y4m -o t --method tile");
  BOOST_TEST(
      same_pixels(read_floats(folder / "t/l11.pfm"),
                  to_pixels(reference::tile_match(pair(2).left, pair(2).right, {5, 5}, 16))));
}

BOOST_AUTO_TEST_CASE(a_stream_that_breaks_keeps_the_pairs_before) {
  check(1, "head -c -3606 r.y4m >short.y4m; stereo l.y4m short.y4m -o d --preview p.y4m",
        {"frame 2", "short.y4m has ended", "2 pairs"});
  BOOST_TEST(holds_pair("d/000001.pfm", 1));
  BOOST_TEST(read_bytes(folder / "p.y4m").size() / (3 * 80 * 45) == 2);
  write_png(folder / "r/r10.png", HostImage<std::uint8_t>({8, 8}));
  check(1, "stereo l r -o e", {"frame 1", "r10.png", "8x8"});
  BOOST_TEST(holds_pair("e/l9.pfm", 0));
}

BOOST_AUTO_TEST_CASE(an_interrupt_keeps_the_pairs_before) {
  check(
      130,
      R"(set -m; mkfifo pipe; bifovea stereo l.y4m pipe --disparities 16 --block 5 -o d --preview p.y4m &
    exec 3>pipe; head -c -3606 r.y4m >&3
    for i in {1..1200}; do [ -e d/000001.pfm ] && break; sleep 0.1; done
    kill -INT $!; wait $!)",
      {"frame 2", "interrupted"});
  BOOST_TEST(read_bytes(folder / "p.y4m").size() / (3 * 80 * 45) == 2);
}

BOOST_AUTO_TEST_CASE(what_cannot_work_is_refused) {
  check_refused(2, "stereo l r -o d.pfm", {"must be a folder"});
  check_refused(2, "stereo l r/r9.png -o d", {"l is a folder"});
  check_refused(2, "stereo l r --preview r", {"also an input"});
  check_refused(2, "stereo l r -o d --format png --preview d/", {"both write .png"});
  check_refused(2, "stereo l r -o d --format png --min-disparity -4", {"cannot hold"});
  check_refused(2, "stereo l r --preview p --format png", {"--format has no effect"});
  check_refused(2, "stereo l.y4m r.y4m --preview r.y4m", {"would replace the input"});
  check_refused(1, "stereo l.y4m absent.y4m -o d", {"absent.y4m"});
  check_refused(1, "rm r/r10.png; stereo l r -o d", {"3 images", "has 2"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
