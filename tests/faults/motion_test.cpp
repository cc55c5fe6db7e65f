// After a fault, a model has learnt frames_seen() whole frames, or refuses to go on.
#include <bifovea/motion.hpp>
#include <boost/test/unit_test.hpp>
#include <deque>

#include <bifovea/bench/checksums.hpp>

#include <bifovea/bench/motion_clip.hpp>
#include "tests/faults/sweep.hpp"
#include "tests/support/checks.hpp"

using namespace bifovea;
using namespace bifovea::test;
using detail::concat;

namespace {

constexpr FrameFormat format{{64, 48}};
constexpr int frames = 4;

const HostImage<Rgb>& frame(std::int64_t number) {
  static const auto clip = [] {
    std::vector<HostImage<Rgb>> made;
    for (int i = 0; i < frames; ++i) {
      bench::scale_into(bench::render_clip_frame(10 * i), made.emplace_back(format.size));
      // Large enough to outlast the clean-up.
      for (int y = 16; y < 32; ++y) std::fill_n(&made.back()(16 * i, y), 16, Rgb{255, 0, 255});
    }
    return made;
  }();
  return clip.at(number);
}

class DetectorStory final : public Story {
 public:
  DetectorStory(const Device& device, const BackgroundParameters& model)
      : detector_(device, format, {model}) {}

  void go_on(Queue& queue, Results& results) override {
    BackgroundModel& model = detector_.model();
    for (std::int64_t seen = model.frames_seen(); seen < 3; ++seen) {
      results[concat("objects ", seen)] =
          bench::components_checksum(detector_.run(queue, frame(seen).view()));
    }
    results["model"] = detail::checksum(model.save(queue));
  }
  bool start_over() override {
    detector_.model().reset();
    return true;
  }

 private:
  MotionDetector detector_;
};

/// Goes back to an earlier state, which takes several uploads.
class LoadingStory final : public Story {
 public:
  explicit LoadingStory(const Device& device) : model_(device, format) {}

  void go_on(Queue& queue, Results& results) override {
    if (saved_.empty()) {
      if (model_.frames_seen() == 0) model_.run(queue, frame(0).view());
      saved_ = model_.save(queue);
    }
    if (must_load_) model_.load(queue, saved_);
    must_load_ = false;
    if (model_.frames_seen() == 1) {
      results["mask"] = bench::image_checksum(model_.run(queue, frame(1).view()));
    }
    results["later model"] = detail::checksum(model_.save(queue));
    model_.load(queue, saved_);
    results["loaded model"] = detail::checksum(model_.save(queue));
  }
  bool start_over() override {
    must_load_ = !saved_.empty();
    if (!must_load_) model_.reset();
    return true;
  }

 private:
  BackgroundModel model_;
  std::string saved_;
  bool must_load_ = false;
};

class StreamStory final : public Story {
 public:
  StreamStory(const Device& device, bool pinned)
      : stream_(device, format, {Mog2Parameters{}}, {true, true}), pinned_(pinned) {}

  void go_on(Queue& /*queue*/, Results& results) override {
    BOOST_REQUIRE_EQUAL(stream_.pending(), pending_.size());
    if (std::exchange(refused_, false)) empty_and_reset(results);
    for (std::int64_t seen = stream_.model().frames_seen(); seen < frames; ++seen) {
      if (stream_.pending() == MotionStream::depth) collect(results);
      submit(frame(seen));
      pending_.push_back(seen);
    }
    while (stream_.pending() > 0) collect(results);
    results["model"] = detail::checksum(stream_.model().save(stream_.queue()));
  }

  bool start_over() override {
    refused_ = true;
    return true;
  }

  [[nodiscard]] bool lends_memory() const override { return !pinned_ && !pending_.empty(); }

 private:
  /// A pinned frame is dropped at once, which is allowed.
  void submit(const HostImage<Rgb>& pixels) {
    if (!pinned_) return stream_.submit(pixels.view());
    const PinnedImage<Rgb> pinned(stream_.queue().device(), format.size);
    for (int y = 0; y < format.size.height; ++y) {
      std::copy_n(&pixels(0, y), format.size.width, pinned.view().row(y));
    }
    stream_.submit(pinned);
  }

  void collect(Results& results) {
    const std::int64_t number = pending_.front();
    pending_.pop_front();
    const MotionResult result = stream_.collect();
    results[concat("frame ", number)] = bench::components_checksum(result.objects) +
                                        bench::image_checksum(result.mask.value()) +
                                        bench::image_checksum(result.raw_mask.value());
  }

  void empty_and_reset(Results& results) {
    while (stream_.pending() > 0) {
      try {
        collect(results);
      } catch (const DeviceError& refusal) {
        BOOST_CHECK(mentions(refusal.what(), {"failed earlier"}));
      }
    }
    stream_.model().reset();
  }

  MotionStream stream_;
  bool pinned_;
  bool refused_ = false;
  std::deque<std::int64_t> pending_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(faults_motion)

BOOST_AUTO_TEST_CASE(a_detector_goes_on_from_the_frames_seen_or_refuses) {
  // At their defaults, the mixtures take in whatever the first few frames show.
  for (const BackgroundParameters& model : {BackgroundParameters{},
                                            {Mog2Parameters{.learning_rate = 0.01}},
                                            {GmmParameters{.background_weight = 0.5}}}) {
    BOOST_TEST_INFO_SCOPE(model_name(model));
    const Results results = sweep_faults(
        [&](const Device& device) { return std::make_unique<DetectorStory>(device, model); });
    BOOST_CHECK_NE(results.at("objects 2"), bench::components_checksum({}));
  }
}

BOOST_AUTO_TEST_CASE(a_half_loaded_model_refuses_until_it_is_loaded_again) {
  sweep_faults([](const Device& device) { return std::make_unique<LoadingStory>(device); });
}

BOOST_AUTO_TEST_CASE(a_stream_gives_each_pending_frame_right_or_not_at_all) {
  for (const bool pinned : {false, true}) {
    BOOST_TEST_INFO_SCOPE((pinned ? "pinned frames" : "plain frames"));
    sweep_faults(
        [&](const Device& device) { return std::make_unique<StreamStory>(device, pinned); });
  }
}

BOOST_AUTO_TEST_SUITE_END()
