#include "tests/io/io_rig.hpp"

namespace bifovea::test {
namespace {

using namespace std::string_literals;
using Samples = std::vector<int>;

std::string npy(const std::string& type, const char* fortran, const char* shape,
                const std::string& data) {
  const std::string header = detail::concat("{'descr': '", type, "', 'fortran_order': ", fortran,
                                            ", 'shape': ", shape, ", }\n");
  return "\x93NUMPY\x01\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(io_plain_formats, IoRig)

BOOST_AUTO_TEST_CASE(pnm_with_comments_and_any_line_ends) {
  const Samples expected{10, 32, 35, 13, 0, 255};  // The first four look like blanks and a comment.
  const std::string data = "\n #\r\0\xff"s;
  for (const char* header :
       {"P5\n3 2\n255\n", "P5 3 2 255 ", "P5\r\n3 2\r\n255\r\n", "P5\r3 2\r255\r",
        "P5\n# by a camera\n3# wide\n\t2\n#\n255\n", "P5#\n3 2 255# last\n"}) {
    BOOST_TEST_INFO(header);
    BOOST_TEST(samples_of(decode(header + data)) == expected);
  }
  BOOST_TEST(samples_of(decode("P2\r\n3 2\r\n255\r\n10 32 35 # row\r\n13 0 255")) == expected);
  BOOST_TEST(samples_of(decode("P3 2 1 255 10 32 35 13 0 255\n")) == expected);
  BOOST_TEST(decode("P6 2 1 255\n" + data).channels == 3);
}

BOOST_AUTO_TEST_CASE(pnm_of_other_depths) {
  BOOST_TEST(samples_of(decode("P1 3 2 100\n0 1 1")) == (Samples{0, 255, 255, 255, 0, 0}));
  BOOST_TEST(samples_of(decode("P4 3 2\n\x80\x7f")) == (Samples{0, 255, 255, 255, 0, 0}));
  BOOST_TEST(samples_of(decode("P2 3 1 15 0 1 15")) == (Samples{0, 17, 255}));
  const Picture twelve_bits = decode("P5 2 1 4095\n\x0f\xff\x01\x23");
  BOOST_TEST(samples_of(twelve_bits) == (Samples{4095, 0x123}));
  BOOST_TEST(to_grey(twelve_bits)(1, 0) == 0x12);
}

BOOST_AUTO_TEST_CASE(bad_pnm) {
  check_every_cut_is_refused("P5 3 2 255\nabcdef");
  BOOST_TEST(refused("P2 3 1 255 1 2", "truncated"));
  BOOST_TEST(refused("P5 16384 16384 255\nabc", "truncated"));
  BOOST_TEST(refused("P5 32769 1 255\n", "too large"));
  BOOST_TEST(refused("P5 20000 20000 255\n", "too large"));
  BOOST_TEST(refused("P5 99999999999999999999999 1 255\n", "width is too large"));
  BOOST_TEST(refused("P5 0 1 255\n", "empty"));
  BOOST_TEST(refused("P5 3 -2 255\n", "height is not a whole number"));
  BOOST_TEST(refused("P5 1 1 0\na", "maximum value"));
  BOOST_TEST(refused("P2 1 1 100 101", "101"));
}

BOOST_AUTO_TEST_CASE(npy_in_either_order) {
  BOOST_TEST(samples_of(decode(npy("|u1", "False", "(2, 3)", "\1\2\3\4\5\6"))) ==
             (Samples{1, 2, 3, 4, 5, 6}));
  BOOST_TEST(samples_of(decode(npy("|u1", "True", "(2, 3)", "\1\4\2\5\3\6"))) ==
             (Samples{1, 2, 3, 4, 5, 6}));
  BOOST_TEST(samples_of(decode(npy("|u1", "True", "(1, 2, 3)", "\1\4\2\5\3\6"))) ==
             (Samples{1, 2, 3, 4, 5, 6}));
  BOOST_TEST(samples_of(decode(npy("<u2", "False", "(1, 1)", "\1\2"))) == Samples{0x201});
  BOOST_TEST(samples_of(decode(npy(">u2", "False", "(1, 1)", "\1\2"))) == Samples{0x102});
}

BOOST_AUTO_TEST_CASE(bad_npy) {
  check_every_cut_is_refused(npy("|u1", "False", "(2, 3)", "abcdef"));
  BOOST_TEST(refused(npy("<f8", "False", "(1, 1)", "abcdefgh"), "\"f8\""));
  BOOST_TEST(refused(npy("|u1", "False", "(6,)", "abcdef"), "shape"));
  BOOST_TEST(refused(npy("|u1", "False", "(2, x)", ""), "shape"));
  BOOST_TEST(refused(npy("|u1", "False", "(4294967297, 1)", "a"), "too large"));
}

BOOST_AUTO_TEST_CASE(pfm_runs_bottom_up_and_only_the_scales_sign_counts) {
  const auto little = read_floats(folder.file("a", "Pf\n1 2\n-0.004\n\0\0\x80\x3f\0\0\0\x40"s));
  const auto big = read_floats(folder.file("b", "Pf 1 2 7\n\x3f\x80\0\0\x40\0\0\0"s));
  BOOST_TEST(little.pixels() == (std::vector{2.0F, 1.0F}));
  BOOST_TEST(same_pixels(big, little));
  BOOST_TEST(refused("Pf 1 1 -1\nabcd", "floats"));
}

BOOST_AUTO_TEST_CASE(what_is_no_image) {
  BOOST_TEST(refused("", "empty"));
  BOOST_TEST(refused("%PDF-1.7", "not a PNG, JPEG, WebP, TIFF, BMP, GIF, PNM or NPY"));
  BOOST_TEST(
      fails_with<FileError>([&] { read_picture(folder / "absent"); }, {"absent", "No such"}));
  BOOST_TEST(fails_with<FileError>([&] { read_picture(folder.path()); }, {"directory"}));
}

BOOST_AUTO_TEST_CASE(grey_weights_and_depth) {
  const Picture colour{
      {4, 1}, 3, 8, std::vector<std::uint8_t>{255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9}};
  BOOST_TEST(to_grey(colour).pixels() == (std::vector<std::uint8_t>{76, 150, 29, 9}));
  const Picture deep{{1, 1}, 2, 16, std::vector<std::uint16_t>{0x0abc, 0xffff}};
  BOOST_TEST(to_grey(deep)(0, 0) == 0x0a);
  BOOST_TEST(to_grey(deep, 12)(0, 0) == 0xab);
  BOOST_TEST(fails_with<ParameterError>([&] { to_grey(deep, 10); }, {"2748", "10 bits"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
