#include <algorithm>

#include "tests/io/io_rig.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(io_real_files, *boost::unit_test::precondition(has_data))

// A name such as basi2c16 gives the interlacing, the colour type and the depth.
BOOST_AUTO_TEST_CASE(pngsuite_reads_as_its_names_say) {
  const auto folder = data_folder() / "files/pngsuite";
  int count = 0;
  int references = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::string name = entry.path().filename().string();
    if (!name.ends_with(".png")) continue;
    BOOST_TEST_INFO_SCOPE(name);
    const Picture picture = read_picture(entry.path());
    ++count;
    BOOST_TEST(picture.bits == (name.ends_with("16.png") ? 16 : 8));
    BOOST_TEST((picture.channels <= 2) == (name[4] == '0' || name[4] == '4'));
    if (name[3] != 'i' || name.starts_with("bga")) continue;
    name[3] = 'n';
    BOOST_TEST(mean_difference(picture, read_picture(folder / name)) == 0);
    ++references;
  }
  BOOST_TEST(count == 161);
  BOOST_TEST(references > 30);
}

// The eight differ only in a printed digit and by compression.
BOOST_AUTO_TEST_CASE(every_exif_orientation_comes_out_upright) {
  const auto photo = [](int orientation) {
    return read_picture(data_folder() /
                        detail::concat("files/exif/Landscape_", orientation, ".jpg"));
  };
  const Picture upright = photo(1);
  for (int orientation = 2; orientation <= 8; ++orientation) {
    BOOST_TEST_INFO("orientation " << orientation);
    BOOST_TEST(mean_difference(photo(orientation), upright) < 5);
  }
}

BOOST_AUTO_TEST_CASE(a_middlebury_pfm) {
  const auto truth = read_floats(data_folder() / "stereo/motorcycle/gt.pfm");
  BOOST_TEST(truth.size() == read_picture(data_folder() / "stereo/motorcycle/left.png").size);
  // The floor, at the bottom, is nearer than the wall.
  BOOST_TEST(truth(100, truth.size().height - 5) > 2 * truth(100, 5));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
