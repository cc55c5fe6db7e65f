// The other objects whose calls build on earlier ones.
#include <bifovea/cutout.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/stereo_pipeline.hpp>
#include <bifovea/training.hpp>
#include <boost/test/unit_test.hpp>

#include <bifovea/bench/checksums.hpp>
#include <bifovea/internal/samples.hpp>

#include <bifovea/bench/cut_scene.hpp>
#include <bifovea/bench/stereo_workloads.hpp>
#include "bench/workloads/face_scene.hpp"
#include "bench/workloads/image_job.hpp"
#include "runtime/device_state.hpp"
#include "tests/faults/sweep.hpp"

using namespace bifovea;
using namespace bifovea::test;
using bench::image_checksum;

namespace {

constexpr Size size{64, 48};

/// Makes the call that failed again, and starts over from the first.
template <class Object>
class Calls final : public Story {
 public:
  using Call = std::function<std::string(Queue&, Object&)>;

  Calls(Object object, std::vector<Call> calls)
      : object_(std::move(object)), calls_(std::move(calls)) {}

  void go_on(Queue& queue, Results& results) override {
    if (next_ == calls_.size()) next_ = 0;
    for (; next_ < calls_.size(); ++next_) {
      std::string result = calls_[next_](queue, object_);
      results[std::to_string(next_)] = std::move(result);
    }
  }
  bool start_over() override {
    next_ = 0;
    return true;
  }

 private:
  Object object_;
  std::vector<Call> calls_;
  std::size_t next_ = 0;
};

template <class Build, class Object = std::invoke_result_t<Build, const Device&>>
Results sweep_calls(const Build& build, const std::vector<typename Calls<Object>::Call>& calls) {
  return sweep_faults(
      [&](const Device& device) { return std::make_unique<Calls<Object>>(build(device), calls); });
}

/// Asks for the components even if the run has failed.
class LabelStory final : public Story {
 public:
  explicit LabelStory(const Device& device) : labeler_(device, size), mask_(device, size) {}

  void go_on(Queue& queue, Results& results) override {
    if (!begun_) {
      labeler_.run(queue, HostImage<std::uint8_t>(size).view());
      // Far more than there is room for at first.
      queue.upload(samples::painted(size, [](int x, int y) -> std::uint8_t { return x & y & 1; }),
                   mask_);
      begun_ = true;
      labeler_.run(queue, mask_);
    }
    results["dots"] = bench::components_checksum(labeler_.components(queue));
  }
  bool start_over() override { return std::exchange(begun_, false); }

 private:
  Labeler labeler_;
  Image<std::uint8_t> mask_;
  bool begun_ = false;
};

TrainingSet two_poses() {
  TrainingSet examples{{{"one", {}, {}}, {"other", {}, {}}}, {}};
  for (int i = 0; i < 24; ++i) {
    bench::draw_head(examples.poses[i % 2].crops.emplace_back(bench::render_backdrop({48, 48}, i)),
                     {8, 8, 32, 32}, i);
  }
  for (int i = 0; i < 2; ++i) examples.scenes.push_back(bench::render_backdrop({64, 64}, 100 + i));
  return examples;
}

class TrainingStory final : public Story {
 public:
  TrainingStory(const Device& device, const TrainingSet& examples)
      : trainer_(device, examples, {.stages = 1, .samples = 64, .margin = 25}) {}

  /// Only a GPU gets a thread for each pose, so every device passes for one in that call.
  void go_on(Queue& queue, Results& results) override {
    DeviceKind& kind = queue.device().state().backend->info.kind;
    const DeviceKind real = std::exchange(kind, DeviceKind::gpu);
    try {
      if (trainer_.stages_done() == 0) trainer_.train_stage();
    } catch (const DeviceError&) {
      kind = real;
      throw;
    }
    kind = real;
    results["model"] = detail::checksum(trainer_.finish().bytes);
  }

 private:
  CascadeTrainer trainer_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(faults_sessions)

BOOST_AUTO_TEST_CASE(components_are_never_those_of_half_a_run) {
  sweep_faults([](const Device& device) { return std::make_unique<LabelStory>(device); });
}

BOOST_AUTO_TEST_CASE(a_stroke_never_builds_on_half_a_stroke) {
  const bench::CutScene scene = bench::render_cut_scene(size, 0);
  const Stroke across{Mark::background, {{0, 24}, {63, 24}}};
  const HostImage<Mark> no_marks(size);
  const Results results =
      sweep_calls([](const Device& device) { return Cutout(device, size, {.iterations = 1}); },
                  {[&](Queue& queue, Cutout& cutout) {
                     return image_checksum(cutout.run(queue, scene.photo.view(), {scene.box}));
                   },
                   [&](Queue& queue, Cutout& cutout) {
                     return image_checksum(cutout.add_stroke(queue, across));
                   },
                   [&](Queue& queue, Cutout& cutout) {
                     return image_checksum(cutout.refine(queue, no_marks.view()));
                   }});
  BOOST_CHECK_NE(results.at("0"), results.at("1"));
}

BOOST_AUTO_TEST_CASE(flicker_is_never_against_a_frame_that_failed) {
  const HostImage<Rgb> first = bench::render_cut_scene(size, 0).photo;
  const HostImage<Rgb> second = bench::render_cut_scene(size, 1).photo;
  sweep_calls(
      [](const Device& device) { return Saliency(device, size, {.weights = {.flicker = 1}}); },
      {[&](Queue& queue, Saliency& saliency) {
         saliency.restart();
         return image_checksum(saliency.run(queue, first.view()));
       },
       [&](Queue& queue, Saliency& saliency) {
         return image_checksum(saliency.run(queue, second.view()));
       },
       [](Queue& queue, Saliency& saliency) {
         return bench::values_checksum(saliency.fixations(queue, 3));
       }});
}

// Its host call returns nothing, so the wait that ends the loan is the only one.
BOOST_AUTO_TEST_CASE(a_stereo_pipeline_reports_the_wait_that_ends_its_loan) {
  constexpr FrameFormat grey{{173, 131}, 1};
  const bench::StereoPair pair = bench::render_stereo_scene(grey.size, bench::cones.disparities);
  const BlockMatchParameters blocks{.disparities = bench::cones.disparities,
                                    .block = bench::benchmark_block};
  sweep_calls(
      [&](const Device& device) {
        return StereoPipeline(device, grey, grey, {blocks, true});
      },
      {[&](Queue& queue, StereoPipeline& pipeline) {
        const Image<std::int16_t> disparity(queue.device(), grey.size);
        pipeline.run(queue, pair.left.view(), pair.right.view(), disparity);
        return image_checksum(queue.download(disparity));
      }});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(faults_training)

BOOST_AUTO_TEST_CASE(a_failed_stage_is_trained_again_to_the_same_model) {
  const TrainingSet examples = two_poses();
  sweep_faults(
      [&](const Device& device) { return std::make_unique<TrainingStory>(device, examples); });
}

BOOST_AUTO_TEST_SUITE_END()
