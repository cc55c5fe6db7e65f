#include <future>
#include <utility>

#include <bifovea/internal/saved_state.hpp>

#include "training/pose_trainer.hpp"

namespace bifovea {
namespace {

using detail::concat;
using Grey = HostImage<std::uint8_t>;

constexpr std::string_view checkpoint_kind = "training";
constexpr int checkpoint_version = 1;

Grey quarter_turned(const Grey& image) {
  const auto [width, height] = image.size();
  Grey turned({height, width});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) turned(height - 1 - y, x) = image(x, y);
  }
  return turned;
}

/// The least score that leaves `false_rate` detections in a million pixels of the scenes. They are
/// few, so each is tried four ways up.
int least_group_score(Queue& queue, const sparse::Model& model, const std::vector<Grey>& scenes,
                      double false_rate, const training::Cancellation& cancellation) {
  FaceDetector detector(queue.device(), sparse::make_cascade(model));
  std::vector<float> scores;
  double pixels = 0;
  for (Grey scene : scenes) {
    cancellation.check();
    for (int turn = 0; turn < 4; ++turn, scene = quarter_turned(scene)) {
      for (const Face& face : detector.run(queue, scene)) scores.push_back(face.score);
      pixels += scene.size().area();
    }
  }
  std::ranges::sort(scores, std::greater{});
  const auto allowed = static_cast<std::size_t>(false_rate * pixels / 1e6);
  return allowed < scores.size() ? static_cast<int>(scores[allowed] * sparse::votes_per_bit) + 1
                                 : 0;
}

}  // namespace

struct CascadeTrainer::State {
  State(const Device& device, const TrainingSet& examples, const TrainingParameters& given)
      : parameters(given),
        queue(device),
        store(training::store_examples(queue, examples, parameters)),
        progress(examples.poses.size()) {
    device.require_memory(progress.size() * training::PoseTrainer::device_bytes(parameters.samples),
                          concat("training with ", parameters.samples, " samples"));
    trainers.reserve(progress.size());
    for (std::size_t i = 0; i < progress.size(); ++i) {
      trainers.emplace_back(device, store, examples.poses[i].name, store.poses[i],
                            parameters.samples, cancellation);
    }
  }

  [[nodiscard]] sparse::Model model() const {
    if (progress[0].stages.empty()) throw ParameterError("no stage has been trained yet");
    sparse::Model result{store.box, parameters.mirror, store.rolls, 0, {}};
    for (const training::PoseProgress& pose : progress) result.poses.push_back(pose.stages);
    return result;
  }

  TrainingParameters parameters;
  training::Cancellation cancellation;
  Queue queue;
  training::ExampleStore store;
  std::vector<training::PoseProgress> progress;
  std::vector<training::PoseTrainer> trainers;
};

CascadeTrainer::CascadeTrainer(const Device& device, const TrainingSet& examples,
                               const TrainingParameters& parameters) {
  parameters.validate();
  state_ = std::make_unique<State>(device, examples, parameters);
}

CascadeTrainer::CascadeTrainer(CascadeTrainer&& other) noexcept = default;
CascadeTrainer& CascadeTrainer::operator=(CascadeTrainer&& other) noexcept = default;
CascadeTrainer::~CascadeTrainer() = default;

int CascadeTrainer::stages_done() const {
  return static_cast<int>(state_->progress[0].stages.size());
}

std::vector<StageReport> CascadeTrainer::train_stage() {
  if (stages_done() == state_->parameters.stages) {
    throw ParameterError(concat("all ", stages_done(), " stages have been trained"));
  }
  // On a GPU, one pose's work on the host hides behind another's on the device.
  const bool together = state_->queue.device().info().kind == DeviceKind::gpu;
  std::vector<training::PoseProgress> next = state_->progress;
  std::vector<std::future<StageReport>> running;
  running.reserve(next.size());
  for (std::size_t i = 0; i < next.size(); ++i) {
    running.push_back(std::async(together ? std::launch::async : std::launch::deferred,
                                 [&, i] { return state_->trainers[i].add_stage(next[i]); }));
  }
  std::vector<StageReport> reports(running.size());
  std::ranges::transform(running, reports.begin(), [](auto& pose) { return pose.get(); });
  state_->progress = std::move(next);
  return reports;
}

TrainedCascade CascadeTrainer::finish() {
  sparse::Model model = state_->model();
  for (std::size_t i = 0; i < model.poses.size(); ++i) {
    model.poses[i] = state_->trainers[i].finished(model.poses[i], state_->parameters.false_rate);
  }
  model.least_score = least_group_score(state_->queue, model, state_->store.held_out_scenes,
                                        state_->parameters.false_rate, state_->cancellation);
  state_->queue.finish();  // Reports a failure of the last scene's wait.
  return {sparse::make_cascade(model), sparse::encode_model(model)};
}

void CascadeTrainer::cancel_when(std::function<bool()> cancelled) {
  state_->cancellation.wished = std::move(cancelled);
}

std::string CascadeTrainer::checkpoint() const {
  std::string payload = state_->store.fingerprint;
  for (const training::PoseProgress& pose : state_->progress) {
    payload += bytes_of(pose.tiles_mined);
    payload += bytes_of(static_cast<std::uint32_t>(pose.negatives.size()));
    for (const training::Draw& draw : pose.negatives) payload += bytes_of(draw);
  }
  return sparse::encode_model(state_->model()) + seal(checkpoint_kind, checkpoint_version, payload);
}

void CascadeTrainer::resume(std::string_view checkpoint) {
  const sparse::Model model = sparse::decode_model(checkpoint);
  std::string_view payload = unseal(checkpoint, checkpoint_kind, checkpoint_version);
  if (!payload.starts_with(state_->store.fingerprint) ||
      model.poses.size() != state_->progress.size()) {
    throw FileError("it was saved with other examples or parameters");
  }
  if (std::ssize(model.poses[0]) > state_->parameters.stages) {
    throw FileError(concat("it has ", model.poses[0].size(), " stages, but only ",
                           state_->parameters.stages, " are wanted"));
  }
  payload.remove_prefix(state_->store.fingerprint.size());
  std::vector<training::PoseProgress> progress;
  for (const sparse::Pose& stages : model.poses) {
    training::PoseProgress& pose = progress.emplace_back();
    pose.stages = stages;
    pose.tiles_mined = take_value<std::uint32_t>(payload);
    const auto count = take_value<std::uint32_t>(payload);
    if (std::cmp_greater(count, state_->parameters.samples) ||
        stages.size() != model.poses[0].size()) {
      throw FileError("its poses do not fit together");
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      const int window = pose.negatives.emplace_back(take_value<training::Draw>(payload)).window;
      if (window < 0 || window >= training::windows_in_a_tile) {
        throw FileError("a negative sample lies outside its tile");
      }
    }
  }
  state_->progress = std::move(progress);
}

}  // namespace bifovea
