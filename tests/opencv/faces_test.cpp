#include <bifovea/imaging.hpp>
#include <bifovea/io.hpp>
#include <iostream>
#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>

#include <bifovea/platform/environment.hpp>

#include "tests/opencv/as_mat.hpp"
#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

namespace fs = std::filesystem;

const fs::path installed = "/usr/share/opencv4";

boost::test_tools::assertion_result has_cascades(boost::unit_test::test_unit_id test) {
  if (fs::is_directory(installed / "haarcascades") || system::environment("BIFOVEA_TEST_ALL")) {
    return has_data(test);
  }
  std::cout << "SKIPPED: the package opencv-data is not installed\n";
  return false;
}

std::vector<Face> bare_and_sorted(std::vector<Face> faces) {
  for (Face& face : faces) face.score = 0;
  std::sort(faces.begin(), faces.end(), [](const Face& a, const Face& b) {
    return std::tie(a.box.x, a.box.y, a.box.width, a.box.height) <
           std::tie(b.box.x, b.box.y, b.box.width, b.box.height);
  });
  return faces;
}

/// Returns how many boxes there are.
std::size_t check_against_opencv(const fs::path& file, HostImage<std::uint8_t> photo,
                                 const FaceParameters& parameters) {
  BOOST_TEST_INFO_SCOPE(file.string());
  cv::ocl::setUseOpenCL(false);
  const auto as_size = [](std::optional<Size> size) {
    return size ? cv::Size(size->width, size->height) : cv::Size();
  };
  std::vector<cv::Rect> boxes;
  cv::CascadeClassifier(file.string())
      .detectMultiScale(as_mat(photo), boxes, parameters.scale, parameters.neighbors, 0,
                        as_size(parameters.min_size), as_size(parameters.max_size));
  std::vector<Face> expected(boxes.size());
  std::transform(boxes.begin(), boxes.end(), expected.begin(), [](cv::Rect box) {
    return Face{{box.x, box.y, box.width, box.height}};
  });
  const Cascade cascade = read_cascade(file);
  on_every_device([&](Queue& queue) {
    const auto found = FaceDetector(queue.device(), cascade, parameters).run(queue, photo);
    BOOST_TEST(same_faces(bare_and_sorted(found), bare_and_sorted(expected)));
  });
  return boxes.size();
}

HostImage<std::uint8_t> crowd(Rect part) {
  const auto whole = to_grey(read_picture(data_folder() / "faces/eval/cmu_class57.jpg"));
  return HostImage<std::uint8_t>(whole.view().view(part));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(opencv_faces)

BOOST_AUTO_TEST_CASE(the_primitives_equal_opencvs) {
  auto colour = noise<Rgb>({131, 67}, 1);
  HostImage<std::uint8_t> grey(colour.size());
  cv::cvtColor(cv::Mat(67, 131, CV_8UC3, colour.data()), as_mat(grey), cv::COLOR_RGB2GRAY);
  cv::Mat_<int> sums, tilted;
  cv::Mat_<double> squares;
  cv::integral(as_mat(grey), sums, squares, tilted, CV_32S, CV_64F);
  on_every_device([&](Queue& queue) {
    BOOST_TEST(same_pixels(GreyConverter(queue.device()).run(queue, colour), grey));
    const Integrals ours = Integrator(queue.device(), grey.size()).run(queue, grey);
    const auto equal = [](const auto& theirs, const auto& table) {
      return std::equal(theirs.begin(), theirs.end(), table.pixels().begin(), table.pixels().end(),
                        std::equal_to<double>());
    };
    BOOST_TEST(equal(sums, ours.sums));
    BOOST_TEST(equal(squares, ours.squares));
    BOOST_TEST(equal(tilted, ours.tilted));
    for (const Size size : {Size{119, 61}, {256, 768}, {1280, 7}, {1, 1}}) {
      HostImage<std::uint8_t> resized(size);
      cv::resize(as_mat(grey), as_mat(resized), {size.width, size.height}, 0, 0,
                 cv::INTER_LINEAR_EXACT);
      BOOST_TEST(same_pixels(Resizer(queue.device(), grey.size(), size).run(queue, grey), resized));
    }
  });
}

BOOST_AUTO_TEST_CASE(made_up_cascades_give_opencvs_windows) {
  const TemporaryFolder folder;
  const auto trees = random_cascade({Cascade::haar, {30, 14}, 4, 3, true}, 1);
  const auto lbp = random_cascade({Cascade::lbp, {14, 30}, 3, 2}, 2);
  for (const std::string& text : {new_xml(trees), old_xml(trees), new_xml(lbp)}) {
    BOOST_TEST(check_against_opencv(folder.file("cascade.xml", text), patchy_photo({201, 158}, 1),
                                    {.neighbors = 0}) > 100);
  }
}

BOOST_AUTO_TEST_CASE(every_cascade_of_opencv_gives_its_windows,
                     *boost::unit_test::precondition(has_cascades)) {
  const auto photo = crowd({380, 230, 331, 260});
  std::size_t windows = 0;
  for (const char* folder : {"haarcascades", "lbpcascades"}) {
    for (const auto& file : fs::directory_iterator(installed / folder)) {
      windows += check_against_opencv(file, photo, {.neighbors = 0});
    }
  }
  BOOST_TEST(windows > 1000);
}

BOOST_AUTO_TEST_CASE(grouped_boxes_within_limits_equal_opencvs,
                     *boost::unit_test::precondition(has_cascades)) {
  const fs::path file = installed / "haarcascades/haarcascade_frontalface_default.xml";
  const auto photo = crowd({100, 180, 640, 400});
  for (const FaceParameters& parameters : std::initializer_list<FaceParameters>{
           {},
           {.scale = 1.05, .neighbors = 1, .min_size = Size{50, 50}},
           {.scale = 1.3, .max_size = Size{45, 60}},
           {.scale = 1.2, .min_size = Size{47, 47}, .max_size = Size{47, 47}}}) {
    BOOST_TEST(check_against_opencv(file, photo, parameters) > 5);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
