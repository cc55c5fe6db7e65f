// Each result of a batch equals that of the image alone, in launches that do not grow with it.
#include <bifovea/batch_algorithms.hpp>
#include <bifovea/internal/activity.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/internal/sparse_model.hpp>
#include <bifovea/operators.hpp>

#include "bench/workloads/face_scene.hpp"
#include "io/cascades/face_model_bytes.hpp"
#include "runtime/device_state.hpp"
#include "tests/support/cascades.hpp"
#include "tests/support/clips.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/random_images.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

using Sizes = std::vector<Size>;
const Sizes one_size(3, {131, 70});
const Sizes mixed_sizes{{131, 70}, {300, 41}, {67, 150}, {131, 70}};

template <class Make>
Batch batch_of(Queue& queue, const Sizes& sizes, const Make& make) {
  std::vector<HostArray> images;
  for (const Size size : sizes) images.emplace_back(make(size, static_cast<int>(images.size())));
  return upload(queue, images);
}

Sizes twice(Sizes sizes) {
  const Sizes copy = sizes;
  sizes.insert(sizes.end(), copy.begin(), copy.end());
  return sizes;
}

/// `check` compares a batch of these sizes with its images, and returns the launches of the batch.
void check_any_sizes(const std::function<std::size_t(Queue&, const Sizes&)>& check) {
  on_every_device([&](Queue& queue) {
    for (const Sizes& sizes : {one_size, mixed_sizes}) {
      BOOST_TEST_CONTEXT("a batch of " << sizes.size()) {
        const std::size_t launches = check(queue, sizes);
        BOOST_TEST(launches > 0);
        BOOST_TEST(check(queue, twice(sizes)) == launches);
      }
    }
    BOOST_TEST(check(queue, {}) == 0);
  });
}

std::size_t launches_of(Queue& queue, const std::function<void()>& work) {
  const detail::ActivityWatch watch(queue.device());
  work();
  return watch.activity().launches;
}

Batch busy_frames(Queue& queue, const Sizes& sizes, int number) {
  return batch_of(queue, sizes, [&](Size size, int place) {
    return image_of<Rgb>(busy_frame({size, 3, 8}, number + 3 * place), size);
  });
}

std::size_t check_faces(Queue& queue, const Sizes& sizes, const Cascade& cascade,
                        const std::function<HostImage<std::uint8_t>(Size, int)>& photo) {
  const Batch photos = batch_of(queue, sizes, photo);
  BatchFaceDetector detector(queue.device(), cascade);
  Lists<Face> found;
  const std::size_t launches = launches_of(queue, [&] { found = detector.run(queue, photos); });
  BOOST_REQUIRE(found.size() == sizes.size());
  FaceDetector alone(queue.device(), cascade);
  for (std::size_t i = 0; i < sizes.size(); ++i)
    BOOST_TEST(same_faces(found[i], alone.run(queue, photos[i].image<std::uint8_t>())));
  BOOST_TEST((sizes.empty() || !found[0].empty()));
  return launches;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(batch_operations)

BOOST_AUTO_TEST_CASE(every_operation_takes_any_sizes) {
  for (const Operation& operation : operations()) {
    if (operation.waits) continue;  // Its images take turns, so its launches do grow.
    BOOST_TEST_CONTEXT(operation.name) {
      check_any_sizes([&](Queue& queue, const Sizes& sizes) {
        const Settings settings = samples::sample_of(operation, one_size[0]).settings;
        std::vector<Batch> inputs, results;
        for (std::size_t input = 0; input < operation.inputs.size(); ++input) {
          inputs.push_back(batch_of(queue, sizes, [&](Size size, int) {
            return samples::sample_of(operation, size).inputs[input];
          }));
        }
        BatchOperation batch(queue.device(), operation.name, settings);
        const std::size_t launches =
            launches_of(queue, [&] { results = batch.run(queue, inputs); });
        for (std::size_t i = 0; i < sizes.size(); ++i) {
          std::vector<DeviceArray> own;
          own.reserve(inputs.size());
          for (const Batch& input : inputs) own.push_back(input[i]);
          const auto alone = run_operation(queue, operation.name, own, settings);
          for (std::size_t r = 0; r < alone.size(); ++r)
            BOOST_TEST((queue.download(results.at(r)[i]) == queue.download(alone[r])));
        }
        return launches;
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(views_and_separate_images_are_a_batch_too) {
  on_every_device([](Queue& queue) {
    const DeviceArray stack = queue.upload(samples::textured({{ElementType::u8, 3}, {90, 50}, 5}));
    BatchOperation batch(queue.device(), "median");
    const auto check = [&](const Batch& images) {
      const Batch results = batch.run(queue, {images})[0];
      for (std::size_t i = 0; i < images.size(); ++i)
        BOOST_TEST((queue.download(results[i]) == queue.download(median(queue, images[i]))));
    };
    for (const int first : {0, 2, 1}) check(stack.slices(first, 3).view({first, 3, 70, 40}));
    check(std::vector{stack.slices(4), stack.slices(0), stack.slices(4)});
    check(std::vector{median(queue, stack.slices(1)), stack.slices(2).view({5, 5, 9, 9})});
  });
}

BOOST_AUTO_TEST_CASE(one_too_large_for_the_device_is_split) {
  for (const DeviceInfo& info : tested_devices()) {
    const Device device = Device::open(info.id);
    DeviceInfo& limits = device.state().backend->info;
    limits.memory_bytes = std::size_t{12} << 20;
    limits.max_allocation_bytes = std::size_t{1} << 20;
    Queue queue(device);
    const Batch masks = batch_of(queue, Sizes(20, {256, 256}), [](Size size, int place) {
      return random_mask(size, 30, 30, place);
    });
    BOOST_TEST(!masks.stack());
    BatchLabeler labeler(device);
    Lists<Component> found;
    const std::size_t launches = launches_of(queue, [&] { found = labeler.run(queue, masks); });
    BOOST_TEST(launches < 5 * masks.size());
    Labeler alone(device, {256, 256});
    for (std::size_t i = 0; i < masks.size(); ++i) {
      alone.run(queue, masks[i].image<std::uint8_t>());
      BOOST_TEST((found.at(i) == alone.components(queue)));
    }
  }
}

BOOST_AUTO_TEST_CASE(mistakes_are_named) {
  on_every_device([](Queue& queue) {
    const DeviceArray grey(queue.device(), {{ElementType::u8}, {64, 48}, 3});
    BatchSaliency saliency(queue.device());
    BOOST_TEST(fails_with<ParameterError>([&] { saliency.run(queue, grey, grey.slices(0, 2)); },
                                          {"not 3 and 2"}));
    BOOST_TEST(fails_with<ParameterError>(
        [&] { saliency.run(queue, grey.slices(0, 2), grey.slices(1, 2)); }, {"overlaps"}));
    BatchMotionDetector detector(queue.device());
    detector.run(queue, busy_frames(queue, one_size, 0));
    BOOST_TEST(
        fails_with<ParameterError>([&] { detector.run(queue, busy_frames(queue, mixed_sizes, 0)); },
                                   {"4 frames", "models for 3", "reset()"}));
    BOOST_TEST(fails_with<ParameterError>([&] { detector.run(queue, grey); },
                                          {"frame 0", "64x48", "131x70"}));
    BOOST_TEST(detector.models().frames_seen() == 1);
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(batch_cameras)

BOOST_AUTO_TEST_CASE(each_position_has_a_model_of_its_own) {
  for (const BackgroundParameters& model :
       {BackgroundParameters(AdaptiveParameters{}), {Mog2Parameters{}}, {GmmParameters{}}}) {
    BOOST_TEST_CONTEXT(model_name(model)) {
      check_any_sizes([&](Queue& queue, const Sizes& sizes) {
        BatchMotionDetector detector(queue.device(), {model});
        std::vector<MotionDetector> alone;
        for (const Size size : sizes)
          alone.emplace_back(queue.device(), FrameFormat{size}, MotionParameters{model});
        std::size_t launches = 0, objects = 0;
        for (int number = 0; number < 5; ++number) {
          const Batch frames = busy_frames(queue, sizes, number);
          Lists<Component> found;
          launches = launches_of(queue, [&] { found = detector.run(queue, frames); });
          for (std::size_t i = 0; i < sizes.size(); ++i) {
            BOOST_TEST((found.at(i) == alone[i].run(queue, frames[i].image<Rgb>())));
            objects += found[i].size();
          }
        }
        BOOST_TEST((sizes.empty() || objects > 0));
        const std::vector<std::string> saved = detector.models().save(queue);
        for (std::size_t i = 0; i < sizes.size(); ++i)
          BOOST_TEST((saved.at(i) == alone[i].model().save(queue)));
        return launches;
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(saved_models_go_on_in_a_new_batch) {
  on_every_device([](Queue& queue) {
    BatchBackgroundModel first(queue.device(), Mog2Parameters{}),
        second(queue.device(), Mog2Parameters{});
    const auto masks_of = [&](BatchBackgroundModel& model, int number) {
      const Batch frames = busy_frames(queue, mixed_sizes, number);
      const Batch masks = batch_like(queue.device(), frames, {});
      model.run(queue, frames, masks);
      return download(queue, masks);
    };
    for (int number = 0; number < 4; ++number) masks_of(first, number);
    second.models().load(queue, first.models().shapes(), first.models().save(queue));
    BOOST_TEST(second.models().frames_seen() == 4);
    BOOST_TEST((masks_of(second, 4) == masks_of(first, 4)));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(batch_algorithms)

BOOST_AUTO_TEST_CASE(labelling) {
  check_any_sizes([](Queue& queue, const Sizes& sizes) {
    const Batch masks = batch_of(
        queue, sizes, [](Size size, int place) { return random_mask(size, 40, 6, place); });
    const Batch labels = batch_like(queue.device(), masks, {ElementType::i32});
    BatchLabeler labeler(queue.device(), {.min_area = 40});
    Lists<Component> found;
    const std::size_t launches =
        launches_of(queue, [&] { found = labeler.run(queue, masks, labels); });
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      const Labeling alone = Labeler(queue.device(), sizes[i], {.min_area = 40})
                                 .run(queue, queue.download(masks[i].image<std::uint8_t>()));
      BOOST_TEST(same_pixels(queue.download(labels[i].image<std::int32_t>()), alone.labels));
      BOOST_TEST((found.at(i) == alone.components));
    }
    return launches;
  });
}

BOOST_AUTO_TEST_CASE(lists_of_any_length_come_whole) {
  on_every_device([](Queue& queue) {
    const Batch masks = batch_of(queue, one_size, [](Size size, int place) {
      return samples::painted(
          size, [&](int x, int y) -> std::uint8_t { return x % (2 + 9 * place) + y % 2 == 0; });
    });
    BatchLabeler labeler(queue.device());
    for (int turn = 0; turn < 3; ++turn) {
      const Lists<Component> found = labeler.run(queue, masks);
      BOOST_TEST(found.at(0).size() == 66 * 35);
      BOOST_TEST(found.at(1).size() == 12 * 35);
      BOOST_TEST(found.at(2).size() == 7 * 35);
      BOOST_TEST(found[0].back().box == (Rect{130, 68, 1, 1}));
    }
  });
}

BOOST_AUTO_TEST_CASE(block_matching) {
  const BlockMatchParameters blocks{
      .disparities = 32, .block = 9, .left_right_check = 1, .speckle_size = 20};
  check_any_sizes([&](Queue& queue, const Sizes& sizes) {
    const auto pair = [](Size size, int place) { return patchwork(size, 0, 32, place); };
    const Batch left = batch_of(queue, sizes, [&](Size size, int i) { return pair(size, i).left; });
    const Batch right =
        batch_of(queue, sizes, [&](Size size, int i) { return pair(size, i).right; });
    const Batch maps = batch_like(queue.device(), left, {ElementType::i16});
    BatchStereoPipeline matcher(queue.device(), {blocks});
    const std::size_t launches = launches_of(queue, [&] { matcher.run(queue, left, right, maps); });
    for (int i = 0; i < std::ssize(sizes); ++i) {
      BOOST_TEST(same_pixels(queue.download(maps[i].image<std::int16_t>()),
                             block_match(queue, pair(sizes[i], i), blocks)));
    }
    return launches;
  });
}

BOOST_AUTO_TEST_CASE(saliency_maps) {
  check_any_sizes([](Queue& queue, const Sizes& sizes) {
    const Batch photos = busy_frames(queue, sizes, 0);
    const Batch maps = batch_like(queue.device(), photos, {});
    BatchSaliency saliency(queue.device());
    const std::size_t launches = launches_of(queue, [&] { saliency.run(queue, photos, maps); });
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      BOOST_TEST(same_pixels(
          queue.download(maps[i].image<std::uint8_t>()),
          Saliency(queue.device(), sizes[i]).run(queue, queue.download(photos[i].image<Rgb>()))));
    }
    return launches;
  });
}

BOOST_AUTO_TEST_CASE(faces_of_a_haar_cascade) {
  check_any_sizes([](Queue& queue, const Sizes& sizes) {
    return check_faces(queue, sizes, faces::make_cascade(block_cascade()),
                       [](Size size, int place) {
                         return block_photo(size, {{4 + place, 4, 48, 32}});
                       });
  });
}

BOOST_AUTO_TEST_CASE(faces_of_the_built_in_model) {
  const Cascade cascade = sparse::make_cascade(sparse::decode_model(io::face_model_bytes()));
  on_every_device([&](Queue& queue) {
    for (const Sizes& sizes : {Sizes(2, {173, 131}), Sizes{{173, 131}, {20, 20}, {140, 200}}})
      check_faces(queue, sizes, cascade,
                  [](Size size, int) { return bench::render_face_scene(size).photo; });
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
