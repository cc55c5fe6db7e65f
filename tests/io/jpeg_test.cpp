#include <cstdio>
#include <cstdlib>

#include <jpeglib.h>

#include "tests/io/io_rig.hpp"

namespace bifovea::test {
namespace {

using namespace std::string_literals;

constexpr Size jpeg_size{48, 32};

Picture gradient(int channels) {
  std::vector<std::uint8_t> samples;
  for (int y = 0; y < jpeg_size.height; ++y) {
    for (int x = 0; x < jpeg_size.width; ++x) {
      for (int c = 0; c < channels; ++c) samples.push_back(20 + 25 * c + (3 - c) * x + c * y);
    }
  }
  return {jpeg_size, channels, 8, samples};
}

struct Encoding {
  J_COLOR_SPACE given = JCS_RGB;
  J_COLOR_SPACE stored = JCS_YCbCr;
  bool progressive = false;
  std::string app1 = {};
};

std::string encode(Picture picture, const Encoding& encoding = {}) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* memory = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&jpeg, &memory, &length);
  jpeg.image_width = picture.size.width;
  jpeg.image_height = picture.size.height;
  jpeg.input_components = picture.channels;
  jpeg.in_color_space = encoding.given;
  jpeg_set_defaults(&jpeg);
  jpeg_set_colorspace(&jpeg, encoding.stored);
  jpeg_set_quality(&jpeg, 98, TRUE);
  if (encoding.progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  if (!encoding.app1.empty()) {
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(encoding.app1.data()),
                      encoding.app1.size());
  }
  JSAMPROW row = std::get<0>(picture.samples).data();
  for (; jpeg.next_scanline < jpeg.image_height;
       row += std::ptrdiff_t{jpeg_size.width} * picture.channels) {
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string bytes(reinterpret_cast<char*>(memory), length);
  std::free(memory);
  return bytes;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(io_jpeg, IoRig)

BOOST_AUTO_TEST_CASE(baseline_progressive_and_grey) {
  BOOST_TEST(mean_difference(decode(encode(gradient(3))), gradient(3)) < 1.0);
  BOOST_TEST(mean_difference(decode(encode(gradient(3), {.progressive = true})), gradient(3)) <
             1.0);
  BOOST_TEST(mean_difference(decode(encode(gradient(1), {JCS_GRAYSCALE, JCS_GRAYSCALE})),
                             gradient(1)) < 1.0);
}

BOOST_AUTO_TEST_CASE(cmyk_and_ycck_become_rgb) {
  const std::vector<int> inks = samples_of(gradient(4));
  Picture expected = gradient(3);
  for (std::size_t i = 0; i < 3 * jpeg_size.area(); ++i) {
    std::get<0>(expected.samples)[i] = (inks[i / 3 * 4 + i % 3] * inks[i / 3 * 4 + 3] + 127) / 255;
  }
  for (const J_COLOR_SPACE stored : {JCS_CMYK, JCS_YCCK}) {
    BOOST_TEST(mean_difference(decode(encode(gradient(4), {JCS_CMYK, stored})), expected) < 1.0);
  }
}

BOOST_AUTO_TEST_CASE(exif_in_either_byte_order_and_damaged) {
  const std::string little = "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"s;
  const std::string big = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"s;
  const auto stored = to_grey(decode(encode(gradient(3))));
  for (const std::string& exif : {little, big}) {
    const auto turned = to_grey(decode(encode(gradient(3), {.app1 = exif})));
    BOOST_TEST_REQUIRE((turned.size() == Size{32, 48}));
    BOOST_TEST(turned(31, 0) == stored(0, 0));
    BOOST_TEST(turned(0, 5) == stored(5, 31));
    BOOST_TEST(decode(encode(gradient(3), {.app1 = exif.substr(0, 24)})).size == jpeg_size);
  }
}

BOOST_AUTO_TEST_CASE(damage_is_an_error_not_a_grey_patch) {
  const std::string good = encode(gradient(3));
  check_every_cut_is_refused(good);
  check_every_cut_is_refused(encode(gradient(3), {.progressive = true}));
  BOOST_TEST(refused(good.substr(0, good.size() - 100) + "\xff\xd9", "premature end"));
}

BOOST_AUTO_TEST_CASE(an_oversized_header) {
  std::string bytes = encode(gradient(3));
  const std::size_t dimensions = bytes.find("\xff\xc0") + 5;
  BOOST_TEST(
      refused(bytes.replace(dimensions, 4, "\x75\x30\x75\x30"), "too large: it is 30000x30000"));
  BOOST_TEST(
      refused(bytes.replace(dimensions, 4, "\xff\xff\xff\xff"), "too large: it is 65535x65535"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
