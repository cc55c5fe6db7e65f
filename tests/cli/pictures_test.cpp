// A command works on a picture as a viewer shows it.
#include <zlib.h>

#include <bifovea/io.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "host/io/formats.hpp"
#include "host/io/picture_frames.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/job_folder.hpp"
#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

using namespace std::string_literals;

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string exif_chunk(const std::string& prefix, char orientation) {
  const std::string chunk = "eXIf" + prefix + "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
                            orientation + "\0\0\0\0\0\0"s;
  return big_endian(chunk.size() - 4) + chunk +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_pictures, JobFolder)

BOOST_AUTO_TEST_CASE(a_png_is_turned_upright) {
  const std::vector<std::uint8_t> stored{1, 2, 3, 4, 5, 6};
  const std::string png = io::encode_png(HostView<const std::uint8_t>(stored.data(), {3, 2}));
  // After the header, and after the pixels.
  for (const std::size_t place : {std::size_t{33}, png.size() - 12}) {
    for (const std::string& prefix : {""s, "Exif\0\0"s}) {
      const Picture picture =
          read_picture(folder.file("t.png", std::string(png).insert(place, exif_chunk(prefix, 6))));
      BOOST_TEST(picture.size == (Size{2, 3}));
      BOOST_TEST((std::get<0>(picture.samples) == std::vector<std::uint8_t>{4, 1, 5, 2, 6, 3}));
    }
  }
}

BOOST_AUTO_TEST_CASE(what_lies_under_no_alpha_changes_nothing) {
  const Size size{192, 64};
  HostImage<std::uint8_t> alpha(size);
  HostImage<Rgb> plain(size);
  HostImage<Rgb> hiding(size, {255, 255, 255});
  for (int y = 20; y < 44; ++y) {
    for (int x = 20; x < 44; ++x) {
      alpha(x, y) = 255;
      plain(x, y) = hiding(x, y) = {90, 120, 60};
      hiding(x + 130, y) = {255, 0, 0};
    }
  }
  write_bytes(folder / "plain.png", io::encode_png(io::with_alpha(plain, alpha)));
  write_bytes(folder / "hiding.png", io::encode_png(io::with_alpha(hiding, alpha)));
  const auto crop = json_of("bifovea saliency hiding.png --crop 1:1").at("crop");
  BOOST_TEST(crop == json_of("bifovea saliency plain.png --crop 1:1").at("crop"));
  BOOST_TEST(crop.at(0).get<int>() <= 20);
  for (const std::string command : {"label $P -o o.png", "cutout $P --box 8,8,48,48 -o o.png",
                                    "stereo $P $P --disparities 16 --preview o.png",
                                    "faces --cascade blocks.xml $P --overlay o.png"}) {
    const Outcome outcome = run("set -e; for P in plain.png hiding.png; do bifovea " + command +
                                "; mv o.png o-$P; done; cmp o-*");
    BOOST_TEST(outcome.status == 0, command << ": " << outcome.err);
  }
}

BOOST_AUTO_TEST_CASE(a_crop_cuts_no_face, *boost::unit_test::precondition(has_data)) {
  const std::string photo = '\'' + (data_folder() / "saliency/1059.jpg").string() + '\'';
  const auto faces = json_of("bifovea faces " + photo).at("faces");
  const auto crop = json_of("bifovea saliency --faces --crop 9:16 " + photo).at("crop");
  const int left = crop.at(0);
  const int right = left + crop.at(2).get<int>();
  int held = 0;
  for (const auto& face : faces) {
    const int start = face.at("x");
    const int end = start + face.at("w").get<int>();
    const bool is_in = start >= left && end <= right;
    held += is_in ? 1 : 0;
    BOOST_TEST((is_in || end <= left || start >= right), face << " is cut by " << crop);
  }
  BOOST_TEST(held > 0);
}

BOOST_AUTO_TEST_CASE(a_file_under_another_formats_name_gets_a_warning) {
  std::ostringstream said;
  std::streambuf* usual = std::cerr.rdbuf(said.rdbuf());
  for (const char* name : {"a.jpg", "fine.PNG", "fine.tmp"})
    write_png(folder / name, noise({3, 2}, 1));
  std::cerr.rdbuf(usual);
  BOOST_TEST(mentions(said.str(), {"warning", "a.jpg", ".png"}));
  BOOST_TEST(!detail::contains(said.str(), "fine"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
