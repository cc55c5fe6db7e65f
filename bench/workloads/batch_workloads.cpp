// Many small images at once. A time is that of the whole batch.
#include <bifovea/batch_algorithms.hpp>
#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/motion_clip.hpp>
#include <bifovea/bench/stereo_workloads.hpp>
#include <bifovea/internal/sparse_model.hpp>
#include <bifovea/reference/stereo.hpp>

#include "batch_trial.hpp"
#include "face_scene.hpp"

namespace bifovea::bench {
namespace {

constexpr int named_batch = 64;
constexpr int sized_batch = 3;

std::vector<HostArray> scaled_frames(const DataFolder& data, Size size, int count) {
  std::vector<HostArray> frames;
  HostImage<Rgb> scaled(size);
  for (const HostImage<Rgb>& frame : load_clip(data, count)) {
    scale_into(frame, scaled);
    frames.emplace_back(scaled);
  }
  return frames;
}

/// Camera i sees the clip i frames ahead. Each step through the clip is timed once.
class CamerasTrial final : public Trial {
 public:
  CamerasTrial(const Device& device, std::shared_ptr<const std::vector<HostArray>> clip,
               int cameras)
      : detector_(device, {.model = Mog2Parameters{}}), clip_(std::move(clip)), cameras_(cameras) {}

  void run_from_host(Queue& queue) override {
    const auto first = clip_->begin() + next_step();
    detector_.run(queue, bifovea::upload(queue, {first, first + cameras_}));
  }

  void upload(Queue& queue) override { on_device_ = bifovea::upload(queue, *clip_); }
  void run(Queue& queue) override { detector_.run(queue, frames_at(next_step())); }

  Times time(Queue& queue, const Method& /*method*/) override {
    detector_.models().reset();
    found_.clear();
    std::vector<double> times;
    for (int step = 0; step < steps(); ++step) {
      const Batch frames = frames_at(step);
      const detail::Stopwatch watch;
      const Lists<Component> lists = detector_.run(queue, frames);
      if (step > 0) times.push_back(watch.milliseconds());  // The first builds the models.
      for (const auto& objects : lists) found_ += components_checksum(objects);
    }
    return summarise(std::move(times));
  }

  void run_through(Queue& queue) override { time(queue, {}); }
  std::string checksum(Queue& /*queue*/) override { return detail::checksum(found_); }

 private:
  [[nodiscard]] int steps() const { return static_cast<int>(clip_->size()) - cameras_ + 1; }
  int next_step() { return step_ = (step_ + 1) % steps(); }
  [[nodiscard]] Batch frames_at(int step) const {
    return std::vector(on_device_.begin() + step, on_device_.begin() + step + cameras_);
  }

  BatchMotionDetector detector_;
  std::shared_ptr<const std::vector<HostArray>> clip_;
  int cameras_;
  int step_ = 0;
  Batch on_device_;
  std::string found_;
};

Workload cameras_workload(const char* name, Size size, int count) {
  const int steps = count == named_batch ? clip_frames - count + 1 : 8;
  const auto load = [=](const DataFolder& data) {
    const auto clip = std::make_shared<const std::vector<HostArray>>(
        scaled_frames(data, size, count + steps - 1));
    return Job{
        [=](const Device& device) { return std::make_unique<CamerasTrial>(device, clip, count); }};
  };
  Workload workload = batch_workload(name, size, count, {clip_files}, load);
  workload.frames = steps;
  return workload;
}

Workload pairs_workload(const char* name, Size size, int count) {
  const StereoSample sample{cones.left_file, cones.right_file, size, cones.disparities};
  const auto load = [=](const DataFolder& data) {
    const StereoPair pair = sample.load(data);
    const BlockMatchParameters blocks{.disparities = sample.disparities, .block = benchmark_block};
    const auto build = [=](const Device& device) -> BatchRun {
      auto matcher =
          std::make_shared<BatchStereoPipeline>(device, StereoPipelineParameters{blocks});
      return [matcher](Queue& queue, const std::vector<Batch>& in, BatchResult& result) {
        if (result.images.empty())
          result.images = batch_like(queue.device(), in[0], {ElementType::i16});
        matcher->run(queue, in[0], in[1], result.images);
      };
    };
    return batch_job(
        {std::vector(count, HostArray(pair.left)), std::vector(count, HostArray(pair.right))},
        build, [blocks](const std::vector<HostArray>& in) {
          return HostArray(reference::block_match(in[0].image<std::uint8_t>(),
                                                  in[1].image<std::uint8_t>(), blocks));
        });
  };
  return batch_workload(name, size, count, {sample.left_file, sample.right_file}, load);
}

Workload maps_workload(const char* name, Size size, int count) {
  const auto build = [](const Device& device) -> BatchRun {
    return [saliency = std::make_shared<BatchSaliency>(device)](
               Queue& queue, const std::vector<Batch>& in, BatchResult& result) {
      if (result.images.empty()) result.images = batch_like(queue.device(), in[0], {});
      saliency->run(queue, in[0], result.images);
    };
  };
  return batch_workload(name, size, count, {clip_files}, [=](const DataFolder& data) {
    return batch_job({scaled_frames(data, size, count)}, build);
  });
}

Workload crowds_workload(const std::shared_ptr<const std::string>& face_model, const char* name,
                         Size size, int count) {
  return batch_workload(name, size, count, {clip_files}, [=](const DataFolder& data) {
    const auto build = [cascade = sparse::make_cascade(sparse::decode_model(*face_model))](
                           const Device& device) -> BatchRun {
      return [detector = std::make_shared<BatchFaceDetector>(device, cascade)](
                 Queue& queue, const std::vector<Batch>& in, BatchResult& result) {
        result.faces = detector->run(queue, in[0]);
      };
    };
    if (data) return batch_job({scaled_frames(data, size, count)}, build);
    return batch_job({std::vector(count, HostArray(render_face_scene(size).photo))}, build);
  });
}

Algorithm batch_algorithm(const char* name, int pixel_bytes, Size named_size,
                          const std::function<Workload(const char*, Size, int)>& make) {
  return {name,
          pixel_bytes,
          {photo_sizes.front()},
          [=](Size size) { return make("", size, sized_batch); },
          {make(name, named_size, named_batch)}};
}

}  // namespace

std::vector<Algorithm> batch_algorithms(const std::string& face_model) {
  std::vector<Algorithm> algorithms{
      batch_algorithm("batch-motion", 3, {640, 360}, cameras_workload),
      batch_algorithm("batch-stereo", 4, cones.size, pairs_workload),
      batch_algorithm("batch-saliency", 4, {320, 240}, maps_workload)};
  if (face_model.empty()) return algorithms;
  const auto model = std::make_shared<const std::string>(face_model);
  algorithms.push_back(
      batch_algorithm("batch-faces", 3, {320, 240}, std::bind_front(crowds_workload, model)));
  return algorithms;
}

}  // namespace bifovea::bench
