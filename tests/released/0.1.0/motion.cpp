// Background models, moving objects and tracks, and the states that the release saved of them.
#include <bifovea/background.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/tracker.hpp>

#include "expect.hpp"
#include "scenes.hpp"

namespace released {
namespace {

constexpr FrameFormat format{clip_size, 3};

/// The masks from this frame to the clip's end, one under another.
Grey masks_of(Queue& queue, BackgroundModel& model, int first = 0) {
  Grey masks({clip_size.width, clip_size.height * (clip_frames - first)});
  for (int frame = first; frame < clip_frames; ++frame) {
    const HostImage<Rgb> pixels = clip_frame(frame);
    const Grey mask = model.run(queue, pixels);
    std::ranges::copy(mask.pixels(), &masks(0, (frame - first) * clip_size.height));
  }
  return masks;
}

Grey masks_by(Queue& queue, const BackgroundParameters& parameters) {
  validate(parameters);
  BackgroundModel model = moved(BackgroundModel(queue.device(), format, parameters));
  return masks_of(queue, model);
}

/// Of a frame's mask that starts at row `top`.
bool shows_the_square(const Grey& masks, int frame, int top = 0) {
  const int x = square_in(frame).x;
  return masks(x + 4, top + 13) == 255 && masks((x + 24) % 48, top + 13) == 0;
}

bool has_the_still_scene(Queue& queue, BackgroundModel& model) {
  const Image<Rgb> image(queue.device(), clip_size);
  model.draw_background(queue, image);
  const HostImage<Rgb> found = queue.download(image), still = clip_frame(0);
  for (int x = 0; x < clip_size.width; ++x) {
    if (std::abs(found(x, 6).green - still(x, 6).green) > 8) return false;
  }
  return true;
}

void mog2(Queue& queue) {
  const Mog2Parameters usual;
  expect(usual.history == 500 && usual.gaussians == 5 && usual.background_threshold == 16);
  expect(usual.ownership_threshold == 9 && usual.background_share == 0.9F);
  expect(usual.new_variance == 15 && usual.least_variance == 4 && usual.most_variance == 75);
  expect(usual.complexity_prior == 0.05F && usual.shadows && usual.shadow_value == 127);
  expect(usual.shadow_ratio == 0.5F && !usual.learning_rate);
  expect_digest(masks_by(queue, usual), "95e843c2");

  const Grey masks = masks_by(queue, Mog2Parameters{.history = 20,
                                                    .gaussians = 3,
                                                    .background_threshold = 6,
                                                    .ownership_threshold = 5,
                                                    .background_share = 0.75F,
                                                    .new_variance = 20,
                                                    .least_variance = 18,
                                                    .most_variance = 30,
                                                    .complexity_prior = 0.125F,
                                                    .shadows = true,
                                                    .shadow_value = 99,
                                                    .shadow_ratio = 0.71875F,
                                                    .learning_rate = std::nullopt});
  expect_digest(masks, "b16fe64f");
  expect(masks ==
         masks_by(queue,
                  Mog2Parameters{20, 3, 6, 5, 0.75F, 20, 18, 30, 0.125F, true, 99, 0.71875F, {}}));
  expect_digest(masks_by(queue, Mog2Parameters{.shadows = false, .learning_rate = 0.0625}),
                "a6425e9b");
  expect_throw<ParameterError>([] { validate(Mog2Parameters{.gaussians = 0}); });
}

void gmm(Queue& queue) {
  const GmmParameters usual;
  expect(usual.gaussians == 3 && usual.learning_rate == 0.002F && usual.background_weight == 0.2F);
  expect(usual.new_deviation == 10 && usual.least_deviation == 4);
  expect_digest(masks_by(queue, usual), "72576f7e");
  const Grey masks = masks_by(queue, GmmParameters{.gaussians = 4,
                                                   .learning_rate = 0.0625F,
                                                   .background_weight = 0.125F,
                                                   .new_deviation = 3,
                                                   .least_deviation = 1});
  expect_digest(masks, "6f6eaf11");
  expect(masks == masks_by(queue, GmmParameters{4, 0.0625F, 0.125F, 3, 1}));
}

void adaptive(Queue& queue) {
  const AdaptiveParameters own{.threshold = 12, .absorb_frames = 300, .shadows = false};
  const AdaptiveParameters in_order{12, 300, false};
  expect(in_order.threshold == 12 && in_order.absorb_frames == 300 && !in_order.shadows);
  expect(shows_the_square(masks_by(queue, own), 47, 47 * clip_size.height));
  const char* name = model_name(BackgroundParameters{});
  expect(name == std::string("adaptive") && model_name(Mog2Parameters{}) == std::string("mog2"));
  expect(model_name(GmmParameters{}) == std::string("gmm"));
  expect(std::holds_alternative<AdaptiveParameters>(MotionParameters{}.model));

  BackgroundModel model(queue.device(), format);
  const Image<std::uint8_t> mask(queue.device(), clip_size);
  const Image<Rgb> image(queue.device(), clip_size);
  for (int frame = 0; frame < 36; ++frame) {
    queue.upload(clip_frame(frame), image);
    model.run(queue, image, mask);
  }
  model.set_parameters(own);
  const std::int64_t seen = std::as_const(model).frames_seen();
  expect(seen == 36 && shows_the_square(queue.download(mask), 35));

  const std::string saved = model.save(queue);
  const Grey unbroken = masks_of(queue, model, 36);
  model.reset();
  expect(model.frames_seen() == 0);
  model.load(queue, saved);
  expect(has_the_still_scene(queue, model) && masks_of(queue, model, 36) == unbroken);
  expect_throw<FileError>([&] { model.load(queue, "not a state"); });
}

void detectors(Queue& queue) {
  const Device& device = queue.device();
  const MotionParameters parameters{
      .model = Mog2Parameters{}, .clean_up = CleanUp{{{CleanUp::median, 3}}}, .min_area = 20};
  MotionDetector detector = moved(MotionDetector(device, format, parameters));
  MotionDetector usual(device, format);
  std::vector<Component> objects, by_default;
  for (int frame = 0; frame < 36; ++frame) {
    const HostImage<Rgb> pixels = clip_frame(frame);
    objects = detector.run(queue, pixels);
    by_default = usual.run(queue, uploaded(queue, pixels));
  }
  expect(objects.size() == 1 && objects.at(0).box == square_in(35));
  expect(std::ranges::any_of(by_default, [](const Component& object) {
    return within(object.box, square_in(35).x + 4, 13);
  }));
  const Image<std::uint8_t>& raw = std::as_const(detector).raw_mask();
  expect_digest(queue.download(raw), "7617a308");
  const Image<std::uint8_t> clean(device, clip_size);
  std::as_const(detector).draw_mask(queue, clean);
  expect_digest(queue.download(clean), "b7444931");
  BackgroundModel& model = detector.model();
  expect(model.frames_seen() == 36);
  expect(default_clean_up(GmmParameters{}).steps.size() == CleanUp::classic().steps.size());
}

void streams(Queue& queue) {
  static_assert(MotionStream::depth >= 3);
  const Device& device = queue.device();
  const MotionParameters parameters{Mog2Parameters{}, std::nullopt, 20};
  MotionStream stream =
      moved(MotionStream(device, format, parameters, StreamMasks{.clean = true, .raw = true}));
  MotionDetector detector(device, format, parameters);
  const PinnedImage<Rgb> pinned(device, clip_size);
  const Image<std::uint8_t> clean(device, clip_size);
  for (int frame = 0; frame < 36; frame += 2) {
    const HostImage<Rgb> even = clip_frame(frame), odd = clip_frame(frame + 1);
    for (int y = 0; y < 20; ++y) std::copy_n(&even(0, y), 48, pinned.view().row(y));
    stream.submit(pinned);
    stream.submit(odd);
    expect(std::as_const(stream).pending() == 2);
    const MotionResult first = stream.collect();
    expect(first.objects == detector.run(queue, even) && first.mask && first.raw_mask);
    const auto [objects, mask, raw_mask] = stream.collect();
    expect(objects == detector.run(queue, odd) && raw_mask == queue.download(detector.raw_mask()));
    detector.draw_mask(queue, clean);
    expect(mask == queue.download(clean));
  }
  expect(stream.model().save(stream.queue()) == detector.model().save(queue));

  const HostImage<Rgb> still = clip_frame(0);
  MotionStream usual(device, format), only_clean(device, format, parameters, {true, false});
  usual.submit(still);
  only_clean.submit(still);
  const MotionResult bare = usual.collect(), masked = only_clean.collect();
  expect(!bare.mask && !bare.raw_mask && masked.mask && !masked.raw_mask);
}

Component object_at(int x, int y) {
  return {.box = {x, y, 10, 10}, .area = 100, .centre_x = x + 4.5, .centre_y = y + 4.5};
}

/// One goes right and one goes down, too fast to be found again after a gap by position alone.
std::vector<Component> walkers(int frame) {
  return {object_at(4 * frame, 0), object_at(200, 4 * frame)};
}

void tracks(Queue& /*queue*/) {
  Tracker tracker, forgetful(TrackerParameters{.most_missed_frames = 2});
  expect(TrackerParameters{5}.most_missed_frames == 5);
  std::vector<std::int64_t> ids, old_ids;
  for (int frame = 0; frame < 20; ++frame) {
    ids = tracker.follow(walkers(frame));
    old_ids = forgetful.follow(walkers(frame));
  }
  expect(ids.size() == 2 && ids.at(0) > 0 && ids.at(1) > 0 && ids[0] != ids[1]);
  for (int frame = 20; frame < 26; ++frame) {
    expect(tracker.follow({}).empty() && forgetful.follow({}).empty());
  }
  Tracker copy = tracker, loaded;
  loaded.load(std::as_const(tracker).save());
  expect(std::as_const(loaded).frames_seen() == 26 && loaded.follow(walkers(26)) == ids);
  expect(moved(copy).follow(walkers(26)) == ids && copy.follow(walkers(26)) == ids);
  expect(forgetful.follow(walkers(26)) != old_ids);
}

/// The masks that follow from the library's bytes, which are those from the command's file too.
Grey masks_after_loading(Queue& queue, const BackgroundParameters& parameters) {
  const auto from = [&](const std::string& writer) {
    BackgroundModel model(queue.device(), format, parameters);
    model.load(queue, bytes_in(stored / (writer + model_name(parameters) + ".state")));
    expect(model.frames_seen() == stored_frames && has_the_still_scene(queue, model));
    return masks_of(queue, model, stored_frames);
  };
  Grey masks = from("library-");
  expect(from("command-") == masks);
  return masks;
}

void stored_states(Queue& queue) {
  expect_digest(masks_after_loading(queue, Mog2Parameters{}), "4329a7f9");
  expect_digest(masks_after_loading(queue, GmmParameters{}), "d8651d46");
  expect(shows_the_square(masks_after_loading(queue, AdaptiveParameters{}), stored_frames));

  // It has seen 20 frames of the walkers, and then 6 without them.
  Tracker tracker;
  tracker.load(bytes_in(stored / "tracks.state"));
  std::vector<Component> objects = walkers(26);
  std::ranges::reverse(objects);
  expect(tracker.frames_seen() == 26 && tracker.follow(objects) == std::vector<std::int64_t>{2, 1});
}

}  // namespace
}  // namespace released

int main(int argc, char** argv) {
  using namespace released;
  return run(argc, argv, {mog2, gmm, adaptive, detectors, streams, tracks, stored_states});
}
