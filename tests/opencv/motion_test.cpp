// Equality with OpenCV's MOG2, morphology and labelling.
#include <opencv2/imgproc.hpp>
#include <opencv2/video.hpp>

#include "host/io/picture_frames.hpp"
#include "tests/opencv/as_mat.hpp"
#include "tests/support/files.hpp"
#include "tests/support/mask_checks.hpp"

#include <bifovea/background.hpp>
#include <bifovea/platform/files.hpp>
#include <bifovea/video.hpp>

namespace bifovea::test {
namespace {

using reference::Grey;

cv::Ptr<cv::BackgroundSubtractorMOG2> opencv_model(const Mog2Parameters& p) {
  auto model = cv::createBackgroundSubtractorMOG2(p.history, p.background_threshold, p.shadows);
  model->setNMixtures(p.gaussians);
  model->setVarThresholdGen(p.ownership_threshold);
  model->setBackgroundRatio(p.background_share);
  model->setVarInit(p.new_variance);
  model->setVarMin(p.least_variance);
  model->setVarMax(p.most_variance);
  model->setComplexityReductionThreshold(p.complexity_prior);
  model->setShadowValue(p.shadow_value);
  model->setShadowThreshold(p.shadow_ratio);
  return model;
}

void check_clip(Queue& queue, const std::string& name, const Mog2Parameters& parameters,
                int frames) {
  const Size size{name == "office" ? 360 : 320, 240};
  Video clip = open_video(data_folder() / "motion" / name / "input");
  const auto peer = opencv_model(parameters);
  BackgroundModel model(queue.device(), {size}, parameters);
  int differing = 0;
  for (int number = 0; number < frames; ++number) {
    HostImage<Rgb> frame = io::to_rgb(clip.read()->image, 8);
    cv::Mat expected;
    peer->apply(cv::Mat(size.height, size.width, CV_8UC3, frame.data()), expected,
                parameters.learning_rate.value_or(-1));
    Grey mask = model.run(queue, frame);
    differing += cv::countNonZero(as_mat(mask) != expected);
  }
  BOOST_TEST(differing == 0, name << ": " << differing << " pixels differ");

  const Image<Rgb> background(queue.device(), size);
  model.draw_background(queue, background);
  cv::Mat expected;
  peer->getBackgroundImage(expected);
  BOOST_TEST(same_pixels(queue.download(background), HostImage<Rgb>({expected.ptr<Rgb>(), size})));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(opencv_mog2, *boost::unit_test::precondition(has_data))

BOOST_AUTO_TEST_CASE(real_clips) {
  on_every_device([](Queue& queue) {
    for (const char* name : {"highway", "office", "traffic"}) check_clip(queue, name, {}, 500);
    check_clip(queue, "highway", {50, 3, 25, 12, 0.7F, 20, 6, 60, 0.1F, true, 99, 0.6F}, 200);
    check_clip(queue, "traffic", {.shadows = false, .learning_rate = 0.3}, 100);
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(opencv_mask_references)

BOOST_AUTO_TEST_CASE(filters) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Grey image = noise({random.between(1, 19), random.between(1, 19)}, trial);
    const Size side{random.between(2, 9), random.between(2, 9)};
    Element element =
        std::array{rectangle_element, cross_element, ellipse_element}[trial % 3](side);
    BOOST_TEST(cv::countNonZero(as_mat(element) != cv::getStructuringElement(
                                                       trial % 3, {side.width, side.height})) == 0);
    Grey expected(image.size());
    const int operation = random.between(0, 3);
    cv::morphologyEx(as_mat(image), as_mat(expected), operation, as_mat(element));
    BOOST_TEST(same_pixels(
        reference::morphology(image, static_cast<Morphology::Operation>(operation), element),
        expected));
    cv::medianBlur(as_mat(image), as_mat(expected), 2 * operation + 3);
    BOOST_TEST(same_pixels(reference::median(image, 2 * operation + 3), expected));
  }
}

BOOST_AUTO_TEST_CASE(labelling) {
  for (int trial = 0; trial < 40; ++trial) {
    Grey mask = random_mask({61, 47}, 20 + trial, 1, trial);
    const int connectivity = trial % 2 == 0 ? 4 : 8;
    HostImage<std::int32_t> labels(mask.size());
    cv::Mat_<int> stats;
    cv::Mat_<double> centres;
    cv::connectedComponentsWithStats(as_mat(mask), as_mat(labels), stats, centres, connectivity,
                                     CV_32S, cv::CCL_WU);
    std::vector<Component> expected;
    for (int i = 1; i < stats.rows; ++i) {
      expected.push_back({{stats(i, 0), stats(i, 1), stats(i, 2), stats(i, 3)},
                          stats(i, 4),
                          centres(i, 0),
                          centres(i, 1)});
    }
    const Labeling reference = reference::label(mask, {connectivity});
    BOOST_TEST(same_pixels(reference.labels, labels));
    BOOST_TEST((reference.components == expected));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
