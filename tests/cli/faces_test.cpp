#include <bifovea/drawing.hpp>
#include <bifovea/io.hpp>
#include <nlohmann/json.hpp>

#include <bifovea/reference/faces.hpp>

#include "host/io/picture_frames.hpp"
#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

namespace fs = std::filesystem;
using detail::concat;

const std::string header = "image,x,y,w,h,score,roll\n";

struct FacesRig {
  FacesRig() {
    fs::create_directory(photos);
    write_png(photos + "/2.png", photo);
  }

  [[nodiscard]] Outcome run(const Words& words) const {
    return run_bifovea(Words{"faces", "--cascade", cascade, "--device", tested_devices()[0].id} +
                       words);
  }

  [[nodiscard]] std::string rows(const std::string& image,
                                 const FaceParameters& parameters = {}) const {
    std::string text;
    for (const auto& [box, score, roll] :
         reference::find_faces(block_cascade(), photo, parameters)) {
      text += concat('"', image, "\",", box.x, ',', box.y, ',', box.width, ',', box.height, ',',
                     score, ",0\n");
    }
    BOOST_TEST(!text.empty());
    return text;
  }

  [[nodiscard]] std::string pixels() const {
    return {photo.pixels().begin(), photo.pixels().end()};
  }

  TemporaryFolder folder;
  std::string cascade = folder.file("blocks.xml", new_xml(block_cascade()));
  std::string photos = folder / "photos";
  std::string csv = folder / "boxes.csv";
  HostImage<std::uint8_t> photo = block_photo({160, 100}, {{8, 10, 48, 32}, {70, 40, 72, 48}});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_faces, FacesRig)

BOOST_AUTO_TEST_CASE(a_photo_gives_boxes_json_and_an_overlay) {
  const Outcome outcome =
      run({photos + "/2.png", "--boxes", csv, "--overlay", folder / "o.png", "--json"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(read_bytes(csv) == header + rows("2.png"));
  const auto json = nlohmann::json::parse(outcome.out);
  BOOST_TEST(json.at("device") == tested_devices()[0].id);
  BOOST_TEST_REQUIRE(json.at("faces").size() == 2);
  const auto overlay = io::to_rgb(read_picture(folder / "o.png"), 8);
  for (const auto& face : json.at("faces")) {
    const int x = face.at("x");
    const int y = face.at("y");
    BOOST_TEST((overlay(x, y + 9) == Rgb{0, 255, 0} && overlay(x - 1, y + 9) == Rgb{30, 30, 30}));
  }

  BOOST_TEST(run({photos, "--boxes", csv, "--scale", "1.2", "--neighbors", "1", "--min-size", "40",
                  "--max-size", "90x60"})
                 .status == 0);
  BOOST_TEST(read_bytes(csv) == header + rows("2.png", {1.2, 1, Size{40, 40}, Size{90, 60}}));
}

BOOST_AUTO_TEST_CASE(a_bad_file_in_a_folder_is_reported_and_the_rest_are_done) {
  write_bytes(photos + "/3.png", read_bytes(photos + "/2.png").substr(0, 60));
  write_bytes(photos + "/10.pgm", "P5 160 100 255\n" + pixels());
  write_bytes(photos + "/notes.txt", "passed over");
  write_png(photos + "/a,\"b\".png", io::to_rgb(read_picture(photos + "/2.png"), 8));
  const Outcome outcome = run({photos, "--boxes", csv, "--overlay", folder / "marked", "--json"});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"3.png"}));
  BOOST_TEST(read_bytes(csv) == header + rows("2.png") + rows("10.pgm") + rows(R"(a,""b"".png)"));
  BOOST_TEST(nlohmann::json::parse(outcome.out).at("failures").at(0).at("image") == "3.png");
  BOOST_TEST((fs::exists(folder / "marked/10.png") && !fs::exists(folder / "marked/3.png")));
}

BOOST_AUTO_TEST_CASE(videos_are_listed_by_frame_and_a_cut_one_keeps_its_first) {
  const std::string frames = "YUV4MPEG2 W160 H100 F25:1 Cmono XCOLORRANGE=FULL\nFRAME\n" + pixels();
  const std::string clip = folder.file("clip.y4m", frames + "FRAME\n" + pixels());
  BOOST_TEST(run({clip, "--boxes", csv, "--overlay", folder / "o.y4m"}).status == 0);
  BOOST_TEST(read_bytes(csv) == header + rows("clip.y4m#0") + rows("clip.y4m#1"));
  BOOST_TEST(fs::file_size(folder / "o.y4m") > 2 * 3 * photo.size().area());

  const std::string cut = folder.file("cut.y4m", frames + "FRAME\n123");
  const Outcome outcome = run({cut, clip, "--boxes", csv, "--overlay", folder / "marked"});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"cut.y4m, frame 1"}));
  BOOST_TEST(read_bytes(csv) ==
             header + rows("cut.y4m#0") + rows("clip.y4m#0") + rows("clip.y4m#1"));
  BOOST_TEST(fs::exists(folder / "marked/clip/000001.png"));
}

BOOST_AUTO_TEST_CASE(bad_usage_and_failed_runs_leave_the_old_outputs) {
  write_bytes(csv, "old");
  for (const Words& words : std::initializer_list<Words>{{"--scale", "1"},
                                                         {"--min-size", "3y4"},
                                                         {"--max-size", "10"},
                                                         {"--overlay", photos},
                                                         {"--overlay", folder / "o.png"}}) {
    BOOST_TEST(run(Words{photos, "--boxes", csv} + words).status == 2, words[0]);
  }
  BOOST_TEST(run({photos + "/2.png", "--overlay", photos}).status == 2);
  BOOST_TEST(run({photos, "--boxes", cascade}).status == 2);
  BOOST_TEST(run({folder / "absent.png", "--boxes", csv}).status == 1);
  write_bytes(cascade, "<opencv_storage>");
  const Outcome outcome = run({photos, "--boxes", csv});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"blocks.xml", "truncated"}));
  BOOST_TEST(read_bytes(csv) == "old");
}

BOOST_AUTO_TEST_CASE(a_rolled_box_is_drawn_turned_clockwise) {
  HostImage<Rgb> canvas({60, 60});
  draw_faces(canvas, std::array{Face{{10, 10, 40, 40}, 1, 45}, Face{{-90, 50, 100, 100}, 1, 0}});
  BOOST_TEST((canvas(43, 16) == Rgb{255, 224, 0}));  // The top edge has gone to the right.
  BOOST_TEST((canvas(16, 16) == Rgb{0, 255, 0}));
  BOOST_TEST((canvas(10, 10) == Rgb{} && canvas(30, 30) == Rgb{}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
