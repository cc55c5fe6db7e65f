#include <bifovea/io.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(opencv_files, *boost::unit_test::precondition(has_data))

BOOST_AUTO_TEST_CASE(every_png_and_jpeg_gives_opencvs_grey) {
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(data_folder() / "files")) {
    if (entry.path().extension() != ".png" && entry.path().extension() != ".jpg") continue;
    cv::Mat grey;
    cv::cvtColor(cv::imread(entry.path()), grey, cv::COLOR_BGR2GRAY);
    const HostImage<std::uint8_t> expected({grey.data, {grey.cols, grey.rows}, grey.step});
    BOOST_TEST_INFO(entry.path());
    BOOST_TEST(same_pixels(to_grey(read_picture(entry.path())), expected));
    ++count;
  }
  BOOST_TEST(count == 161 + 8);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
