#include <bifovea/io.hpp>
#include <bifovea/platform/files.hpp>
#include <bifovea/video.hpp>
#include <nlohmann/json.hpp>

#include "host/io/formats.hpp"
#include "host/io/picture_frames.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

constexpr Size photo_size{200, 120};

/// Two squares on grey: a red one at (150, 60), and a faint one at (`faint_x`, 40).
HostImage<Rgb> squares(int faint_x) {
  HostImage<Rgb> picture(photo_size, {100, 100, 100});
  for (int y = -6; y <= 6; ++y) {
    std::fill_n(&picture(144, 60 + y), 13, Rgb{255, 110, 110});
    std::fill_n(&picture(faint_x - 6, 40 + y), 13, Rgb{125, 125, 125});
  }
  return picture;
}

int distance_across(const nlohmann::json& fixation, int x) {
  return std::abs(fixation.at(0).get<int>() - x);
}

struct SaliencyFiles {
  SaliencyFiles() {
    std::filesystem::create_directory(photos);
    write_png(photo, squares(40));
  }

  static nlohmann::json run(const Words& words, int status = 0) {
    const Outcome outcome = run_bifovea(Words{"saliency", "--json"} + words);
    BOOST_TEST_REQUIRE(outcome.status == status, outcome.err);
    return nlohmann::json::parse(outcome.out);
  }

  TemporaryFolder folder;
  std::string photos = folder / "photos";
  std::string photo = photos + "/a.png";
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_saliency, SaliencyFiles)

BOOST_AUTO_TEST_CASE(a_photo_gives_a_map_fixations_an_overlay_channels_and_a_crop) {
  const auto json = run({photo, "-o", folder / "map.png", "--overlay", folder / "path.png",
                         "--fixations", "2", "--conspicuity", folder / "parts", "--crop", "1:2",
                         "--thumbnail", folder / "thumb.png"});
  BOOST_TEST(json.at("fixations").size() == 2);
  BOOST_TEST(distance_across(json.at("fixations").at(0), 150) < 8);
  BOOST_TEST(distance_across(json.at("crop"), 120) < 5);
  const Picture map = read_picture(folder / "map.png");
  BOOST_TEST((map.size == photo_size && map.channels == 1 && to_grey(map)(150, 60) > 200 &&
              to_grey(map)(90, 100) < 20));
  BOOST_TEST(read_picture(folder / "path.png").channels == 3);
  BOOST_TEST(read_picture(folder / "thumb.png").size == (Size{60, 120}));
  BOOST_TEST(to_grey(read_picture(folder / "parts/colour/a.png"))(40, 40) <
             to_grey(read_picture(folder / "parts/intensity/a.png"))(40, 40));
}

BOOST_AUTO_TEST_CASE(a_folder_of_any_sizes_and_kinds_with_a_bad_file) {
  write_bytes(photos + "/b.png", "not a picture");
  write_bytes(photos + "/c.png",
              io::encode_png(io::with_alpha(squares(40), HostImage<std::uint8_t>(photo_size, 9))));
  write_png(photos + "/d.png", HostImage<std::uint8_t>({1, 1}));
  const auto json = run({photos, "-o", folder / "maps", "--model", "itti98"}, 1);
  BOOST_TEST(json.at("results").size() == 3);
  BOOST_TEST(json.at("failures").at(0).at("image") == "b.png");
  BOOST_TEST(read_bytes(folder / "maps/c.png") == read_bytes(folder / "maps/a.png"));
  BOOST_TEST(read_picture(folder / "maps/d.png").size == (Size{1, 1}));
}

BOOST_AUTO_TEST_CASE(in_a_video_flicker_draws_the_eye_to_what_moves) {
  const std::string clip = folder / "clip.y4m";
  VideoWriter writer(clip);
  for (int number = 0; number < 2; ++number) writer.write(squares(40 + 5 * number));
  writer.close();
  const auto first_of = [](const nlohmann::json& json, int frame) {
    return json.at("results").at(frame).at("fixations").at(0);
  };
  const auto moving =
      run({clip, "--flicker", "-o", folder / "maps", "--overlay", folder / "path.y4m"});
  BOOST_TEST(distance_across(first_of(moving, 0), 150) < 8);
  BOOST_TEST(distance_across(first_of(moving, 1), 42) < 12);
  BOOST_TEST(distance_across(first_of(run({clip}), 1), 150) < 8);
  BOOST_TEST(read_picture(folder / "maps/000001.png").channels == 1);
  const std::string whole = read_bytes(folder / "path.y4m");
  BOOST_TEST(whole.size() > 2 * photo_size.area());

  std::filesystem::create_directories(folder / "blocked/000001.png");
  BOOST_TEST(
      run_bifovea({"saliency", clip, "-o", folder / "blocked", "--overlay", folder / "path.y4m"})
          .status == 1);
  BOOST_TEST((read_bytes(folder / "path.y4m") == whole));
}

BOOST_AUTO_TEST_CASE(bad_words_are_refused_before_anything_is_written) {
  for (const Words& words :
       std::vector<Words>{{"-o", photo},
                          {"-o", photos},
                          {"-o", folder / "m.heic"},
                          {"--flicker"},
                          {"--crop", "0:1"},
                          {"--thumbnail", folder / "t.png"},
                          {"--weights", "hue=1"},
                          {"--weights", "colour=-1"},
                          {"--rounds", "2"},
                          {"--cascade", photo},
                          {"--fixations", "-1"},
                          {"--model", "other"},
                          {"-o", folder / "same", "--overlay", folder / "same"}}) {
    BOOST_TEST_INFO(words[0] << ' ' << words.back());
    BOOST_TEST(run_bifovea(Words{"saliency", photo} + words).status == 2);
  }
  BOOST_TEST(mentions(run_bifovea({"saliency", folder / "absent", "-o", folder / "m.png"}).err,
                      {"no such file"}));
  BOOST_TEST(
      mentions(run_bifovea({"saliency", photos, "-o", photo + "/maps"}).err, {"a.png is a file"}));
  BOOST_TEST(folder.entries().size() == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
