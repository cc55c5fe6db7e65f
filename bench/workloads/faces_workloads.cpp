#include <bifovea/bench/catalogue.hpp>
#include <bifovea/reference/faces.hpp>
#include <bifovea/reference/sparse.hpp>
#include <bifovea/training.hpp>

#include "face_cascade.hpp"
#include "face_scene.hpp"

namespace bifovea::bench {
namespace {

using Photo = std::shared_ptr<const HostImage<std::uint8_t>>;

constexpr const char* photo_file = "faces/eval/cmu_class57.jpg";
constexpr Size photo_size{1280, 1024};

class FacesTrial final : public Trial {
 public:
  FacesTrial(const Device& device, const Cascade& cascade, Photo pixels)
      : detector_(device, cascade), pixels_(std::move(pixels)) {}

  void run_from_host(Queue& queue) override { detector_.run(queue, pixels_->view()); }
  void upload(Queue& queue) override {
    photo_ = std::make_unique<Image<std::uint8_t>>(uploaded(queue, *pixels_));
  }
  void run(Queue& queue) override { faces_ = detector_.run(queue, *photo_); }
  std::string checksum(Queue& /*queue*/) override { return faces_checksum(faces_); }

 private:
  FaceDetector detector_;
  Photo pixels_;
  std::unique_ptr<Image<std::uint8_t>> photo_;
  std::vector<Face> faces_;
};

Photo load_photo(const DataFolder& data, Size size) {
  return std::make_shared<const HostImage<std::uint8_t>>(
      data ? data->read_grey(data->folder / photo_file) : render_face_scene(size).photo);
}

Job job_for(const Cascade& cascade, const Photo& photo, std::function<ReferenceRun()> reference) {
  return {
      [=](const Device& device) { return std::make_unique<FacesTrial>(device, cascade, photo); },
      std::move(reference),
      {{shared_array(photo, *photo)}}};
}

ReferenceRun run_reference(const faces::ViolaJones& cascade, const Photo& photo) {
  const detail::Stopwatch watch;
  const std::vector<Face> found = reference::find_faces(cascade, *photo, {});
  return {watch.milliseconds(), faces_checksum(found)};
}

Job drawn_cascade_job(Classifiers classifiers, Size size) {
  const faces::ViolaJones cascade = drawn_face_cascade(classifiers);
  const Photo photo = load_photo({}, size);
  return job_for(faces::make_cascade(cascade), photo,
                 [=] { return run_reference(cascade, photo); });
}

Algorithm haar_algorithm(const char* name, const std::vector<Size>& sizes, Classifiers classifiers,
                         const std::string& opencv_name) {
  const std::string file = "faces/cascades/haarcascade_" + opencv_name + ".xml";
  const auto drawn = [=](Size size) { return drawn_cascade_job(classifiers, size); };
  const auto load = [=](const DataFolder& data) {
    if (!data) return drawn(photo_size);
    const Photo photo = load_photo(data, photo_size);
    const faces::ViolaJones cascade = data->read_cascade(data->folder / file);
    return job_for(faces::make_cascade(cascade), photo,
                   [=] { return run_reference(cascade, photo); });
  };
  return {name, 1, sizes, rendered(drawn), {{name, photo_size, {photo_file, file}, load}}};
}

/// The reference only scans: it does not group the windows into faces, and so has no checksum.
Workload sparse_workload(const std::shared_ptr<const std::string>& face_model, Size size) {
  const auto load = [=](const DataFolder& data) {
    const Photo photo = load_photo(data, size);
    const sparse::Model model = sparse::decode_model(*face_model);
    return job_for(sparse::make_cascade(model), photo, [=] {
      const detail::Stopwatch watch;
      reference::sparse_candidates(model, *photo, {});
      return ReferenceRun{watch.milliseconds()};
    });
  };
  return {"faces-sparse", size, {photo_file}, load};
}

/// Two stages, on drawn faces. The checksum is that of the model's file.
class TrainingTrial final : public Trial {
 public:
  explicit TrainingTrial(Size scenes) : examples_{{{"drawn", {}, {}}}, {}} {
    for (int i = 0; i < 12; ++i) {
      draw_head(examples_.poses[0].crops.emplace_back(render_backdrop({48, 48}, i)), {8, 8, 32, 32},
                i);
    }
    for (int i = 0; i < 2; ++i) examples_.scenes.push_back(render_backdrop(scenes, 100 + i));
  }

  void run_from_host(Queue& queue) override { run(queue); }
  void upload(Queue& /*queue*/) override {}
  void run(Queue& queue) override {
    constexpr TrainingParameters brief{.stages = 2, .samples = 64, .margin = 25};
    CascadeTrainer trainer(queue.device(), examples_, brief);
    while (trainer.stages_done() < brief.stages) trainer.train_stage();
    model_ = trainer.finish().bytes;
  }
  std::string checksum(Queue& /*queue*/) override { return detail::checksum(model_); }

 private:
  TrainingSet examples_;
  std::string model_;
};

Job training_job(Size size) {
  return {[=](const Device&) { return std::make_unique<TrainingTrial>(size); }};
}

}  // namespace

std::vector<Algorithm> faces_algorithms(const std::string& face_model) {
  std::vector<Algorithm> algorithms{
      haar_algorithm("faces-haar", photo_sizes, Classifiers::haar_stumps, "frontalface_default"),
      haar_algorithm("faces-haar-trees", {photo_sizes.front()}, Classifiers::haar_trees,
                     "frontalface_alt2"),
      {"faces-lbp", 1, {}, rendered([](Size size) {
         return drawn_cascade_job(Classifiers::lbp, size);
       })}};
  if (!face_model.empty()) {
    const auto at =
        std::bind_front(sparse_workload, std::make_shared<const std::string>(face_model));
    algorithms.push_back({"faces-sparse", 1, photo_sizes, at, {at(photo_size)}});
  }
  algorithms.push_back({"train", 1, {}, rendered(training_job)});
  return algorithms;
}

}  // namespace bifovea::bench
