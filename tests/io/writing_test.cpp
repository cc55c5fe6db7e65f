#include <sys/resource.h>

#include <bifovea/drawing.hpp>
#include <csignal>

#include "tests/io/io_rig.hpp"
#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

namespace fs = std::filesystem;

HostImage<float> some_disparities() {
  HostImage<float> image({3, 2}, 1.0625F);
  image(1, 0) = std::numeric_limits<float>::infinity();
  image(2, 1) = 255.9375F;
  return image;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(io_writing, IoRig)

BOOST_AUTO_TEST_CASE(disparities_in_each_format) {
  for (const char* name : {"d.pfm", "d.NPY"}) {
    write_disparity(folder / name, some_disparities());
    BOOST_TEST(same_pixels(read_floats(folder / name), some_disparities()));
  }
  BOOST_TEST(fs::file_size(folder / "d.NPY") % 64 == 6 * sizeof(float));
  write_disparity(folder / "d.png", some_disparities());
  BOOST_TEST(samples_of(read_picture(folder / "d.png")) ==
             (std::vector{272, 0, 272, 272, 272, 65520}));
  BOOST_TEST(
      fails_with<ParameterError>([&] { write_disparity(folder / "d.tif", some_disparities()); },
                                 {"d.tif", ".pfm, .npy or .png"}));
}

BOOST_AUTO_TEST_CASE(a_png_comes_back_and_a_damaged_one_does_not) {
  const auto grey = noise({33, 17}, 1);
  write_png(folder / "grey.png", grey);
  BOOST_TEST(same_pixels(to_grey(read_picture(folder / "grey.png")), grey));
  std::string bytes = read_bytes(folder / "grey.png");
  check_every_cut_is_refused(bytes);
  bytes[100] ^= 1;
  BOOST_TEST(refused(bytes, "damaged PNG"));
}

BOOST_AUTO_TEST_CASE(a_value_that_a_png_cannot_hold_leaves_the_old_file) {
  const std::string path = folder.file("d.png", "old");
  for (const float value : {256.0F, -0.0625F}) {
    BOOST_TEST(fails_with<FileError>(
        [&] {
          write_disparity(path, HostImage<float>({1, 1}, value));
        },
        {"d.png", "0 to 255", detail::concat(value)}));
  }
  BOOST_TEST(read_bytes(path) == "old");
}

BOOST_AUTO_TEST_CASE(a_write_that_fails_midway_leaves_the_old_file_and_nothing_else) {
  const std::string path = folder.file("d.pfm", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const auto failed = fails_with<FileError>(
      [&] {
        write_disparity(path, HostImage<float>({99, 99}));
      },
      {"d.pfm", "too large"});
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  BOOST_TEST(failed);
  BOOST_TEST(read_bytes(path) == "old");
  BOOST_TEST(folder.entries().size() == 1);
}

BOOST_AUTO_TEST_CASE(a_link_and_the_permissions_stay) {
  const std::string file = folder.file("file", "old");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("file", folder / "link.pfm");
  write_disparity(folder / "link.pfm", some_disparities());
  BOOST_TEST(fs::is_symlink(folder / "link.pfm"));
  BOOST_TEST(same_pixels(read_floats(file), some_disparities()));
  BOOST_TEST((fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write)));
}

BOOST_AUTO_TEST_CASE(the_preview_runs_from_red_through_green_to_blue) {
  const std::vector<float> values{190, 105, 20, std::numeric_limits<float>::infinity()};
  const auto preview = disparity_preview({values.data(), {4, 1}}, -10, 200);
  BOOST_TEST((preview.pixels() == std::vector<Rgb>{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {}}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
