// Recordings that copy, that take new inputs, and that hold a background model.
#include <bifovea/bench/motion_clip.hpp>
#include <bifovea/motion.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {
namespace {

using ByteImage = Image<std::uint8_t>;

constexpr Size recorded_size{53, 7};

void check_recorded_copies(Queue& queue) {
  const auto pixels = noise<Rgb>(recorded_size, 1);
  const GuardedImage<Rgb> unaligned(queue, pixels), target(queue, recorded_size);
  const Image<Rgb> first(queue.device(), recorded_size), second(queue.device(), recorded_size);
  const std::vector<std::uint16_t> values = noise<std::uint16_t>({2051, 1}, 2).pixels();
  const Buffer<std::uint16_t> from(queue.device(), values.size()),
      to(queue.device(), values.size());
  const Recording recording = queue.record([&] {
    queue.copy(unaligned.image(), first);
    queue.copy(first, second);
    queue.copy(second, target.image());
    queue.copy(from, to);
  });
  queue.upload(values, from);
  queue.replay(recording);
  BOOST_TEST(same_pixels(target.read(queue), pixels));
  BOOST_TEST(queue.download(to) == values);
}

/// A model that is replayed on each frame, beside one that is run on it.
struct ModelPair {
  ModelPair(Queue& on, const BackgroundParameters& parameters)
      : queue(on),
        recorded(on.device(), format, parameters),
        plain(on.device(), format, parameters),
        frame(on.device(), format.size),
        mask(on.device(), format.size),
        recording(queue.record([&] { recorded.run(queue, frame, mask); })) {}

  void check_frames(int first, int count) {
    for (int number = first; number < first + count; ++number) {
      const HostImage<Rgb> pixels(bench::render_clip_frame(number).view().view({300, 250, 64, 48}));
      const GuardedImage<Rgb> next(queue, pixels);
      queue.replay(recording, {{frame, next.image()}});
      BOOST_TEST(same_pixels(queue.download(mask), plain.run(queue, HostFrame(pixels.view()))));
    }
    BOOST_TEST(recorded.frames_seen() == plain.frames_seen());
    BOOST_TEST((recorded.save(queue) == plain.save(queue)));
  }

  static constexpr FrameFormat format{{64, 48}};
  Queue& queue;
  BackgroundModel recorded, plain;
  Image<Rgb> frame;
  ByteImage mask;
  Recording recording;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(tiny_recordings)

BOOST_AUTO_TEST_CASE(copies_are_recorded) {
  on_every_device(check_recorded_copies);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(runtime_recordings)

BOOST_AUTO_TEST_CASE(new_images_hold_for_one_replay_and_views_follow_them) {
  on_every_device([](Queue& queue) {
    const Rect part{5, 2, 20, 4};
    const auto pixels = noise(recorded_size, 1), other_pixels = noise(recorded_size, 2);
    const ByteImage input(queue.device(), recorded_size), output(queue.device(), part.size());
    queue.upload(pixels, input);
    MedianFilter median(queue.device(), part.size());
    const Recording recording = queue.record([&] { median.run(queue, input.view(part), output); });
    const GuardedImage<std::uint8_t> other(queue, other_pixels), other_output(queue, part.size());
    queue.replay(recording, {{input, other.image()}, {output, other_output.image()}});
    queue.replay(recording);
    BOOST_TEST(
        same_pixels(other_output.read(queue), median.run(queue, other_pixels.view().view(part))));
    BOOST_TEST(same_pixels(queue.download(output), median.run(queue, pixels.view().view(part))));
    queue.replay(queue.record([&] { queue.replay(recording, {{input, other.image()}}); }));
    BOOST_TEST(same_pixels(queue.download(output), other_output.read(queue)));
  });
}

BOOST_AUTO_TEST_CASE(two_buffers_may_change_places) {
  on_every_device([](Queue& queue) {
    const Buffer<int> from(queue.device(), 3), to(queue.device(), 3);
    const Recording recording = queue.record([&] { queue.copy(from, to); });
    queue.upload(std::vector{4, 5, 6}, to);
    queue.replay(recording, {{from, to}, {to, from}});
    BOOST_TEST(queue.download(from) == (std::vector{4, 5, 6}));
  });
}

BOOST_AUTO_TEST_CASE(a_replacement_that_would_change_the_meaning_is_refused) {
  on_every_device([](Queue& queue) {
    const auto image = [&](Size of = recorded_size) { return ByteImage(queue.device(), of); };
    const ByteImage from = image(), to = image(), spare = image();
    const Recording recording = queue.record([&] { queue.copy(from, to); });
    const auto refuses = [&](const std::vector<Replacement>& replacements, const char* part) {
      return fails_with<ParameterError>([&] { queue.replay(recording, replacements); }, {part});
    };
    BOOST_TEST(refuses({{from, image({5, 5})}}, "must have the size"));
    BOOST_TEST(refuses({{spare, image()}}, "does not use"));
    BOOST_TEST(refuses({{from, to}}, "overlaps other memory"));
    BOOST_TEST(refuses({{from, spare}, {to, spare}}, "two replacements overlap"));
    BOOST_TEST(refuses({{from, spare}, {from, image()}}, "replaced twice"));
    BOOST_TEST(refuses({{from.view({0, 0, 5, 5}), image({5, 5})}}, "only a part"));
  });
}

BOOST_AUTO_TEST_CASE(a_recorded_model_learns_as_one_that_is_run) {
  on_every_device([](Queue& queue) {
    for (const BackgroundParameters& parameters : std::initializer_list<BackgroundParameters>{
             AdaptiveParameters{}, Mog2Parameters{}, Mog2Parameters{.learning_rate = 1},
             GmmParameters{}}) {
      BOOST_TEST_INFO_SCOPE(model_name(parameters));
      ModelPair pair(queue, parameters);
      BOOST_TEST(pair.recorded.frames_seen() == 0);
      pair.check_frames(0, 5);
      pair.recorded.reset();
      pair.plain.reset();
      pair.check_frames(20, 2);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_recorded_model_follows_new_parameters_and_counts_each_run) {
  on_every_device([](Queue& queue) {
    ModelPair pair(queue, Mog2Parameters{});
    pair.check_frames(0, 2);
    for (BackgroundModel* model : {&pair.recorded, &pair.plain})
      model->set_parameters(Mog2Parameters{.history = 9, .background_threshold = 2});
    pair.check_frames(2, 1);
    queue.upload(noise<Rgb>(ModelPair::format.size, 3), pair.frame);
    queue.replay(queue.record([&] {
      queue.replay(pair.recording);
      queue.replay(pair.recording);
    }));
    for (int run = 0; run < 2; ++run) pair.plain.run(queue, pair.frame, pair.mask);
    pair.check_frames(3, 1);
  });
}

BOOST_AUTO_TEST_CASE(a_recording_outlives_its_model) {
  on_every_device([](Queue& queue) {
    const ByteImage frame(queue.device(), recorded_size), mask(queue.device(), recorded_size),
        drawn(queue.device(), recorded_size);
    std::optional<BackgroundModel> model(std::in_place, queue.device(),
                                         FrameFormat{recorded_size, 1}, Mog2Parameters{});
    const Recording recording = queue.record([&] {
      model->run(queue, frame, mask);
      model->draw_background(queue, drawn);
    });
    model.reset();
    const HostImage<std::uint8_t> flat(recorded_size, 90);
    queue.upload(flat, frame);
    queue.replay(recording);
    BOOST_TEST(same_pixels(queue.download(drawn), flat));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
