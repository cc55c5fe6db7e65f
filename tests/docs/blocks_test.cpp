// The C++ blocks of the docs. Each test gives one the names that it assumes, and checks its result.
// cmake/CodeBlocks.cmake extracts them.
#include <atomic>
#include <bifovea/background.hpp>
#include <bifovea/batch_algorithms.hpp>
#include <bifovea/cutout.hpp>
#include <bifovea/depth_files.hpp>
#include <bifovea/graphcut.hpp>
#include <bifovea/io.hpp>
#include <bifovea/matting.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/operators.hpp>
#include <bifovea/per_pixel.hpp>
#include <bifovea/pipeline.hpp>
#include <bifovea/reference/imaging.hpp>
#include <bifovea/reference/stereo.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/stereo_pipeline.hpp>
#include <bifovea/track_counter.hpp>
#include <bifovea/video.hpp>
#include <bifovea/volumes.hpp>
#include <iostream>

#include "bench/workloads/face_cascade.hpp"
#include "bench/workloads/face_scene.hpp"
#include "tests/support/cascades.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_images.hpp"
#include "tests/support/sparse_examples.hpp"
#include "tests/support/stereo_pairs.hpp"
#include "tests/support/wall_scene.hpp"

namespace bifovea::test {
namespace {

namespace fs = std::filesystem;

/// The blocks name files with no folder, so each test runs in one of its own.
struct InFreshFolder {
  InFreshFolder() { fs::current_path(folder.path()); }
  InFreshFolder(const InFreshFolder&) = delete;
  InFreshFolder& operator=(const InFreshFolder&) = delete;
  ~InFreshFolder() {
    std::error_code ignored;
    fs::current_path(before, ignored);
  }

  const fs::path before = fs::current_path();
  const TemporaryFolder folder;
};

struct Page : InFreshFolder {
  template <class Pixel>
  Image<Pixel> uploaded(const HostImage<Pixel>& pixels) {
    Image<Pixel> image(device, pixels.size());
    queue.upload(pixels, image);
    return image;
  }

  const Device device = Device::open();
  Queue queue{device};
  const Size size{160, 120};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(docs_blocks, Page)

BOOST_FIXTURE_TEST_CASE(stereo, InFreshFolder) {
  const StereoPair pair = shifted_noise({160, 120}, 7);
  write_png("left.png", pair.left);
  write_png("right.png", pair.right);
#include "stereo.1.inc"
  BOOST_TEST(same_pixels(disparity, reference::block_match(pair.left, pair.right, {.block = 11})));
}

BOOST_AUTO_TEST_CASE(tracking) {
  const HostImage<Rgb> frame(size);
#include "tracking.1.inc"
  BOOST_TEST(tracker.frames_seen() == 1);
}

BOOST_AUTO_TEST_CASE(moving_objects) {
  std::vector frames(8, HostImage<Rgb>(size, {90, 90, 90}));
  for (int y = 40; y < 70; ++y) std::fill_n(&frames.back()(50, y), 20, Rgb{255, 0, 0});
#include "motion.1.inc"
  BOOST_TEST_REQUIRE(objects.size() == 1);
  BOOST_TEST((objects[0].box == Rect{50, 40, 20, 30}));
}

BOOST_AUTO_TEST_CASE(mattes) {
  HostImage<Rgb> pixels(size);
  HostImage<std::uint8_t> known(size);
  for (int y = 0; y < size.height; ++y) {
    std::fill_n(&pixels(80, y), 80, Rgb{200, 0, 0});
    pixels(80, y) = {100, 0, 0};
    std::fill_n(&known(76, y), 84, 128);
    std::fill_n(&known(84, y), 76, 255);
  }
  const auto photo = uploaded(pixels);
  const auto trimap = uploaded(known);
  const Image<float> alpha(device, size);
  const DeviceArray rgba(device, {{ElementType::u8, 4}, size});
#include "matting.1.inc"
  BOOST_TEST(std::abs(queue.download(alpha)(80, 60) - 0.5) < 0.1);
}

BOOST_AUTO_TEST_CASE(volumes) {
  constexpr int depth = 3;
  const auto filled = [&](std::int32_t value) {
    HostArray volume({{ElementType::i32}, size, depth});
    for (int z = 0; z < depth; ++z)
      std::fill_n(volume.view<std::int32_t>(z).row(0), size.area(), value);
    return queue.upload(volume);
  };
  const DeviceArray source = filled(3), sink = filled(2), smooth = filled(1);
#include "volumes.1.inc"
  BOOST_TEST(parts.at(0).area == depth * size.width * size.height);
}

BOOST_AUTO_TEST_CASE(colour_and_geometry) {
  const auto photo = uploaded(HostImage<Rgb>(size, {255, 255, 255}));
#include "colour-and-geometry.1.inc"
  BOOST_TEST((queue.download(lab).image<Rgb>()(79, 59) == Rgb{255, 128, 128}));
}

BOOST_AUTO_TEST_CASE(measuring) {
  const auto grey = uploaded(HostImage<std::uint8_t>(size, 70));
  const auto labels = uploaded(HostImage<std::int32_t>(size, 1));
#include "measuring.1.inc"
  BOOST_TEST(regions.at(0).channels.at(0).mean == 70);
  BOOST_TEST(queue.download(edges).image<std::uint8_t>()(80, 60) == 0);
}

BOOST_AUTO_TEST_CASE(architecture) {
  const StereoPair pair = shifted_noise(size, 7);
  const auto left = uploaded(pair.left), right = uploaded(pair.right);
  const Image<std::int16_t> disparity(device, size);
  BlockMatcher matcher(device, size, {.block = 11});
#include "architecture.1.inc"
  BOOST_TEST(same_pixels(queue.download(disparity),
                         reference::block_match(pair.left, pair.right, {.block = 11})));
}

BOOST_AUTO_TEST_CASE(getting_started) {
  const std::array pairs{shifted_noise(size, 7), shifted_noise(size, 20)};
  std::vector<HostImage<std::int16_t>> results;
#include "cpp.2.inc"
  BOOST_TEST(std::abs(results.at(0)(100, 60) - 7 * disparity_scale) <= 2);
  BOOST_TEST(std::abs(results.at(1)(100, 60) - 20 * disparity_scale) <= 2);
  BOOST_TEST(std::ranges::count(results[1].pixels(), search.invalid()) == 0);
}

BOOST_AUTO_TEST_CASE(filters) {
  HostImage<std::uint8_t> step(size, 10);
  for (int y = 0; y < size.height; ++y) std::fill_n(&step(80, y), 80, 60);
  write_png("photo.jpg", step);  // A file is known by its content, so it may stay exact.
#include "filters.1.inc"
  BOOST_TEST(to_grey(read_picture("small.png"))(79, 59) == 60);
#include "filters.2.inc"
  BOOST_TEST(queue.download(slope).image<std::int16_t>()(40, 30) == 4 * 50);
}

BOOST_AUTO_TEST_CASE(a_batch) {
  std::vector photos(8, HostImage<Rgb>(size, {0, 0, 0}));
  photos.back() = HostImage<Rgb>(size, {10, 20, 30});
#include "runtime.1.inc"
  BOOST_TEST(int{last(80, 60).green} == 20);
}

BOOST_AUTO_TEST_CASE(a_batch_of_two_sizes) {
  const auto portrait = noise<Rgb>({120, 160}, 1), landscape = noise<Rgb>(size, 2);
#include "batches.1.inc"
  BOOST_TEST(same_pixels(on_host.at(1).image<std::uint8_t>(),
                         Saliency(device, size).run(queue, landscape)));
}

BOOST_AUTO_TEST_CASE(a_pipeline) {
  const auto frame = uploaded(HostImage<std::uint8_t>(size, 50));
  const auto background = uploaded(HostImage<std::uint8_t>(size, 71));
#include "pipelines.1.inc"
  BOOST_TEST(
      same_pixels(queue.download(mask.image<std::uint8_t>()), HostImage<std::uint8_t>(size, 255)));
}

BOOST_AUTO_TEST_CASE(a_recorded_background_model) {
  const HostImage<std::uint8_t> dark(size, 20), light(size, 220);
  const std::array frames{uploaded(dark), uploaded(dark), uploaded(light)};
  const Image<std::uint8_t> mask(device, size), kept(device, size);
#include "runtime.2.inc"
  BOOST_TEST(model.frames_seen() == 3);
  BOOST_TEST(queue.download(kept)(80, 60) != 0);  // The last frame is not background.
}

BOOST_AUTO_TEST_CASE(cut_outs) {
  std::filesystem::copy_file(source_file("docs/samples/cup.jpg"), "cup.jpg");
#include "cutout.1.inc"
  BOOST_TEST(mask(290, 140) == 255);
  BOOST_TEST(mask(470, 30) == 0);
}

BOOST_AUTO_TEST_CASE(metric_depth) {
  const WallScene wall({320, 240});
  const StereoRig truth = wall.rig(0);
  write_bytes("left.yaml", camera_info(truth.left, wall.size, "plumb_bob"));
  write_bytes("right.yaml", camera_info(truth.right, wall.size, "plumb_bob"));
  const FrameFormat format{wall.size, 1, 8};
  const auto left = uploaded(wall.photo(0)), right = uploaded(wall.photo(1));
  const Image<std::int16_t> disparity(device, wall.size);
  const Image<float> metres(device, wall.size);
#include "depth.1.inc"
  BOOST_TEST(std::abs(queue.download(metres)(160, 120) - WallScene::depth_at(truth, 160, 120)) <
             0.03);
}

BOOST_AUTO_TEST_CASE(face_detection) {
  const auto cascade = bench::drawn_face_cascade(bench::Classifiers::haar_trees);
  write_bytes("haarcascade_frontalface_alt2.xml", new_xml(cascade));
  const auto [photo, drawn] = bench::render_face_scene({360, 240});
#include "faces.1.inc"
  BOOST_TEST(faces.size() >= drawn.size());
}

BOOST_AUTO_TEST_CASE(graph_cuts) {
  const auto plane = [&](std::int32_t value) { return uploaded(HostImage(size, value)); };
  const auto source = plane(3), sink = plane(2), cost0 = plane(5), cost1 = plane(4);
  const auto right = plane(1), to_right = plane(1), from_right = plane(2);
  const auto down = plane(1), to_below = plane(1), from_below = plane(2);
  const Image<std::uint8_t> labels(device, size);
#include "graphcut.1.inc"
  BOOST_TEST(cut.energy == 4 * size.width * size.height);

  const GridGraph graph{sink, source, right, down};
  const std::atomic<bool> stop = false;
#include "graphcut.2.inc"
  BOOST_TEST(same_pixels(queue.download(labels), HostImage<std::uint8_t>(size, 0)));
}

BOOST_AUTO_TEST_CASE(kernels) {
  const char* source =
#include "kernels.1.c.inc"
      ;
  const auto image = uploaded(HostImage<std::uint8_t>(size, 55));
#include "kernels.1.inc"
  BOOST_TEST(same_pixels(queue.download(image), HostImage<std::uint8_t>(size, 200)));
}

BOOST_AUTO_TEST_CASE(a_kernel_for_any_array) {
  const char* source =
#include "kernels.2.c.inc"
      ;
  HostArray pixels({{ElementType::u8}, size, 2});
  pixels.view<std::uint8_t>(0).row(3)[5] = 100;
  pixels.view<std::uint8_t>(1).row(119)[159] = 200;
  const DeviceArray batch = queue.upload(pixels);
#include "kernels.2.inc"
  const HostArray result = queue.download(batch);
  BOOST_TEST(result.image<std::uint8_t>(0)(5, 3) == 150);
  BOOST_TEST(result.image<std::uint8_t>(1)(159, 119) == 255);
}

BOOST_AUTO_TEST_CASE(reading_and_writing_video) {
  HostImage<Rgb> speckled(size, {200, 200, 200});
  speckled(80, 60) = {0, 0, 0};
  VideoWriter lobby("lobby.y4m");
  lobby.write(speckled);
  lobby.close();
#include "video.1.inc"
  BOOST_TEST(to_grey(open_video("smooth.y4m").read().value().image)(80, 60) == 200);
}

BOOST_AUTO_TEST_CASE(labelling) {
  const auto pixels = random_mask(size, 30, 3, 1);
  const auto mask = uploaded(pixels);
  const Image<std::int32_t> labels(device, size);
#include "labeling.1.inc"
  BOOST_TEST((parts == reference::label(pixels, {}).components));
}

BOOST_AUTO_TEST_CASE(salient_places) {
  HostImage<Rgb> pixels(size, {90, 90, 90});
  for (int y = 36; y < 44; ++y) std::fill_n(&pixels(106, y), 8, Rgb{255, 0, 0});
  const auto photo = uploaded(pixels);
  const Image<std::uint8_t> map(device, size);
#include "saliency.1.inc"
  BOOST_TEST(std::abs(path.at(0).x - 110) + std::abs(path.at(0).y - 40) < 12);
}

BOOST_AUTO_TEST_CASE(training_a_cascade) {
  const TrainingSet examples = badge_examples(12, 2);
  const TrainingParameters parameters{.stages = 3, .samples = 128, .margin = 25};
#include "training.1.inc"
  auto photo = clutter(size, 77);
  draw_badge(photo, {80, 60, 40});
  BOOST_TEST(!detector.run(queue, photo).empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
