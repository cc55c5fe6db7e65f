#include <bifovea/io.hpp>
#include <nlohmann/json.hpp>

#include <bifovea/reference/refining.hpp>

#include "host/io/formats.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_images.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

struct StereoRig {
  StereoRig() { use(patchwork({80, 45}, 0, 16, 1)); }

  void use(const StereoPair& images) {
    pair = images;
    write_png(left, pair.left);
    write_png(right, pair.right);
  }

  [[nodiscard]] Outcome stereo(const std::string& output, const Words& options) const {
    return run_bifovea(Words{"stereo", left, right, "-o", folder / output} + options);
  }

  [[nodiscard]] HostImage<float> expected(const BlockMatchParameters& parameters) const {
    return to_pixels(reference::block_match(pair.left, pair.right, parameters),
                     parameters.invalid());
  }

  /// The command fails with this status and message, and leaves the folder as it was.
  void check_refused(int status, const Words& options, std::initializer_list<std::string> parts,
                     const std::string& output = "old.png") const {
    const std::string old = folder.file(output, "precious");
    const std::size_t files = folder.entries().size();
    const Outcome outcome = stereo(output, options);
    BOOST_TEST(outcome.status == status, outcome.err);
    BOOST_TEST(mentions(outcome.err, parts));
    BOOST_TEST(outcome.out.empty());
    BOOST_TEST(read_bytes(old) == "precious");
    BOOST_TEST(folder.entries().size() == files);
  }

  TemporaryFolder folder;
  std::string left = folder / "left 100% é.png";
  std::string right = folder / "right.png";
  StereoPair pair = shifted_noise({1, 1}, 0);
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_stereo, StereoRig)

BOOST_AUTO_TEST_CASE(every_device_writes_the_references_result) {
  for (const DeviceInfo& device : tested_devices()) {
    const Outcome outcome = stereo("d.pfm", {"--block", "5", "--device", device.id, "--json",
                                             "--preview", folder / "preview.png"});
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
    BOOST_TEST(outcome.err == "");
    BOOST_TEST(
        same_pixels(read_floats(folder / "d.pfm"), expected({.disparities = 16, .block = 5})));
    BOOST_TEST(read_picture(folder / "preview.png").channels == 3);
    const auto json = nlohmann::json::parse(outcome.out);
    BOOST_TEST(json.at("device") == device.id);
    BOOST_TEST(json.at("disparities") == 16);
    BOOST_TEST(json.at("timings_ms").at("total") > 0);
  }
}

BOOST_AUTO_TEST_CASE(every_option_reaches_the_matcher) {
  const Outcome outcome =
      stereo("d.npy",
             {"--disparities",    "016", "--block",         "5",   "--min-disparity", "-3",
              "--texture",        "200", "--uniqueness",    "5",   "--lr-check",      "1",
              "--speckle-size",   "30",  "--speckle-range", "0.5", "--prefilter",     "normalized",
              "--prefilter-size", "7",   "--prefilter-cap", "25"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(same_pixels(read_floats(folder / "d.npy"),
                         expected({16, -3, 5, Prefilter::normalized, 7, 25, 200, 5, 1, 30, 8})));
}

BOOST_AUTO_TEST_CASE(semi_global_matching_has_its_own_defaults_and_options) {
  const auto check = [&](const Words& options, const SemiGlobalParameters& parameters) {
    const Outcome outcome = stereo("d.pfm", Words{"--method", "sgm", "--json"} + options);
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
    BOOST_TEST(nlohmann::json::parse(outcome.out).at("method") == "sgm");
    const auto reference = reference::semi_global_match(pair.left, pair.right, parameters);
    BOOST_TEST(
        same_pixels(read_floats(folder / "d.pfm"), to_pixels(reference, parameters.invalid())));
  };
  check({}, {.disparities = 16});
  check({"--min-disparity", "-3", "--paths", "4", "--p1", "5", "--p2", "40", "--uniqueness", "20",
         "--no-sub-pixel", "--no-median", "--lr-check", "0", "--speckle-size", "9",
         "--speckle-range", "2"},
        {.disparities = 16,
         .min_disparity = -3,
         .paths = 4,
         .p1 = 5,
         .p2 = 40,
         .uniqueness = 20,
         .sub_pixel = false,
         .median = false,
         .left_right_check = 0,
         .speckle_size = 9,
         .speckle_range = 32});
}

BOOST_AUTO_TEST_CASE(semi_global_matching_gets_every_bit) {
  const auto deepen = [](const HostImage<std::uint8_t>& image, const std::string& file) {
    HostImage<std::uint16_t> deep = noise<std::uint16_t>(image.size(), 3);
    std::ranges::transform(image.pixels(), deep.pixels(), deep.data(),
                           [](int top, int fine) { return top << 4 | (fine & 15); });
    write_bytes(file, io::encode_png(deep));
    return deep;
  };
  const SemiGlobalParameters parameters{.disparities = 16, .bits = 12};
  const auto reference =
      reference::semi_global_match(deepen(pair.left, left), deepen(pair.right, right), parameters);
  BOOST_TEST(mentions(stereo("d.pfm", {"--method", "sgm"}).err, {"read as 12-bit"}));
  BOOST_TEST(
      same_pixels(read_floats(folder / "d.pfm"), to_pixels(reference, parameters.invalid())));
  BOOST_TEST(stereo("e.pfm", {"--method", "sgm", "--bits", "12"}).err == "");
  BOOST_TEST(read_bytes(folder / "e.pfm") == read_bytes(folder / "d.pfm"));
}

BOOST_AUTO_TEST_CASE(both_dense_methods_can_be_filled_and_weighed) {
  const auto check = [&](const Words& options, const StereoPipelineParameters& parameters) {
    const Outcome outcome = stereo("d.pfm", options + Words{"--confidence", folder / "c.npy"});
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
    const auto [disparities, confidence] = reference::match_and_refine(
        reference::in_colour(pair.left), reference::in_colour(pair.right), parameters);
    BOOST_TEST(same_pixels(read_floats(folder / "d.pfm"), to_pixels(disparities, -16)));
    BOOST_TEST(same_pixels(read_floats(folder / "c.npy"), confidence));
  };
  const SemiGlobalParameters paths{.disparities = 16};
  check({"--block", "5", "--fill"}, {BlockMatchParameters{.disparities = 16, .block = 5}, true});
  check({"--method", "sgm", "--fill"}, {paths, true});
  check({"--method", "sgm", "--min-confidence", "0.8"}, {.method = paths, .min_confidence = 0.8F});
  check_refused(2, {"--min-confidence", "80"}, {"--min-confidence", "0 to 1"});
  check_refused(2, {"--confidence", folder / "c.png"}, {"--confidence", ".pfm"});
  check_refused(2, {"--method", "tile", "--confidence", folder / "c.npy"}, {"--confidence"});
}

BOOST_AUTO_TEST_CASE(tiles_of_any_shape) {
  BOOST_TEST_REQUIRE(stereo("t.npy", {"--method", "tile", "--block", "8x4"}).status == 0);
  BOOST_TEST(same_pixels(read_floats(folder / "t.npy"),
                         to_pixels(reference::tile_match(pair.left, pair.right, {8, 4}, 20))));
}

BOOST_AUTO_TEST_CASE(the_default_search_fits_the_output) {
  use(shifted_noise({1600, 11}, 255));
  const Outcome png = stereo("d.png", {"--block", "11", "--json"});
  BOOST_TEST(nlohmann::json::parse(png.out).at("disparities") == 256);
  BOOST_TEST(mentions(png.err, {"16-bit PNG", "320"}));
  BOOST_TEST(samples_of(read_picture(folder / "d.png"))[5 * 1600 + 800] == 255 * 256);
  const Outcome pfm = stereo("d.pfm", {"--block", "11", "--json"});
  BOOST_TEST(nlohmann::json::parse(pfm.out).at("disparities") == 320);
}

BOOST_AUTO_TEST_CASE(depths_may_be_mixed) {
  std::string twelve_bits = "P5 80 45 65535\n";
  for (const std::uint8_t value : pair.left.pixels()) {
    twelve_bits += {static_cast<char>(value >> 4), static_cast<char>(value << 4 | 9)};
  }
  write_bytes(left, twelve_bits);
  BOOST_TEST(mentions(stereo("d.pfm", {"--block", "5"}).err, {"16-bit", "--bits 12"}));
  BOOST_TEST(mentions(stereo("d.pfm", {"--block", "5", "--bits", "12"}).err, {"12-bit"}));
  BOOST_TEST(same_pixels(read_floats(folder / "d.pfm"), expected({.disparities = 16, .block = 5})));
  check_refused(1, {"--bits", "10"}, {left, "10 bits"});
}

BOOST_AUTO_TEST_CASE(a_pair_too_narrow_gets_a_note) {
  const Outcome outcome = stereo("d.pfm", {"--disparities", "64"});
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(mentions(outcome.err, {"every pixel is invalid", "80 wide", "at least 84"}));
  BOOST_TEST(same_pixels(read_floats(folder / "d.pfm"),
                         HostImage<float>({80, 45}, std::numeric_limits<float>::infinity())));
}

BOOST_AUTO_TEST_CASE(bad_usage_is_status_2) {
  check_refused(2, {"--block", "10"}, {"odd", "10"});
  check_refused(2, {"--block", "9x7"}, {"square"});
  check_refused(2, {"--block", "big"}, {"--block", "big"});
  check_refused(2, {"--disparities", "1025"}, {"1024"}, "old.pfm");
  check_refused(2, {"--disparities", "1.5"}, {"--disparities", "1.5"});
  check_refused(2, {"--disparities", "257"}, {"old.png", "0 to 255", ".pfm"});
  check_refused(2, {"--min-disparity", "-1"}, {"old.png", "-1"});
  check_refused(2, {"--method", "tile", "--texture", "3"}, {"--texture", "tile"});
  check_refused(2, {"--method", "tile", "--fill"}, {"--fill", "bm and sgm"});
  check_refused(2, {"--method", "sgm", "--texture", "3"}, {"--texture", "not to sgm"});
  check_refused(2, {"--method", "sgm", "--block", "5"}, {"--block", "not to sgm"});
  check_refused(2, {"--method", "sgm", "--paths", "6"}, {"paths", "6"});
  check_refused(2, {"--method", "sgm", "--disparities", "513"}, {"512"}, "old.pfm");
  check_refused(2, {"--no-median"}, {"--no-median", "not to bm"});
  check_refused(2, {"--speckle-range", "2"}, {"--speckle-size"});
  check_refused(2, {"--prefilter-size", "7"}, {"normalized"});
  check_refused(2, {"--method", "magic"}, {"magic"});
  check_refused(2, {"--no-such-option"}, {"--no-such-option"});
  check_refused(2, {"--preview", folder / "p.heic"}, {"--preview", ".png"});
  check_refused(2, {"--preview", folder / "./old.png"}, {"the other output"});
  check_refused(2, {"--preview", right}, {"would replace the input"});
  check_refused(2, {}, {"old.tiff", ".pfm"}, "old.tiff");
}

BOOST_AUTO_TEST_CASE(bad_input_is_status_1) {
  check_refused(1, {"--device", "no such card"}, {"no such card"});
  check_refused(1, {"--preview", folder / "absent/p.png"}, {"absent", "does not exist"});
  write_png(right, HostImage<std::uint8_t>({80, 44}));
  check_refused(1, {}, {left, "80x45", right, "80x44"});
  check_refused(1, {"--json"}, {"differ in size"});
  write_bytes(right, read_bytes(left).substr(0, 200));
  check_refused(1, {}, {right, "truncated"});
  write_bytes(right, "P5 40000 40000 255\n");
  check_refused(1, {}, {right, "too large"});
  std::filesystem::remove(right);
  check_refused(1, {}, {right, "No such file"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
