// Trains a sparse cascade for any object. docs/guide/training.md has the details.
//
//     CascadeTrainer trainer(device, examples, parameters);
//     while (trainer.stages_done() < parameters.stages) trainer.train_stage();
//     FaceDetector detector(device, trainer.finish().cascade);
#pragma once

#include <bifovea/faces.hpp>
#include <functional>
#include <string>
#include <string_view>

namespace bifovea {

/// Crops of the object as it looks from one side: upright, and centred alike.
struct TrainingPose {
  std::string name;  ///< For messages.
  std::vector<HostImage<std::uint8_t>> crops;
  /// Crops that are used only to set thresholds. If there are none, every tenth crop is held out
  /// for that.
  std::vector<HostImage<std::uint8_t>> validation;
};

struct TrainingSet {
  std::vector<TrainingPose> poses;
  /// Pictures without the object. Every tenth is held out, to set thresholds.
  std::vector<HostImage<std::uint8_t>> scenes;
};

struct TrainingParameters {
  int stages = 26;        ///< 1 to 64.
  int samples = 100000;   ///< Of each class in a stage: 64 to 1000000. Time and memory follow it.
  int margin = 0;         ///< What a crop shows on each side of the object, in percent of it.
  int max_roll = 10;      ///< How far the object may be turned, in degrees each way: 0 to 180.
  bool mirror = false;    ///< Whether mirror images are found too.
  double false_rate = 1;  ///< False detections in a million pixels of the held-out scenes.
  int seed = 1;

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;
};

/// Where one pose stands after a stage.
struct StageReport {
  int classifiers = 0;  ///< The weak classifiers in all its stages.
  double found = 0;     ///< The share of distorted validation crops that pass.
  double passed = 0;    ///< The share of the windows of scenes that reached this stage.
};

struct TrainedCascade {
  Cascade cascade;
  std::string bytes;  ///< The contents of a .cascade file.
};

/// The same examples and parameters give the same bytes, on any device.
class CascadeTrainer {
 public:
  /// Copies the examples to the device.
  CascadeTrainer(const Device& device, const TrainingSet& examples,
                 const TrainingParameters& parameters = {});
  CascadeTrainer(CascadeTrainer&& other) noexcept;
  CascadeTrainer& operator=(CascadeTrainer&& other) noexcept;
  ~CascadeTrainer();

  [[nodiscard]] int stages_done() const;
  /// Adds a stage to every pose, and reports on each.
  std::vector<StageReport> train_stage();
  /// Sets the last thresholds for the stages so far. Training may go on afterwards.
  TrainedCascade finish();

  /// `cancelled` is polled in train_stage() and finish(), on a GPU from several threads at once. If
  /// it returns true, the call throws Cancelled, and the stages so far stay as they were.
  void cancel_when(std::function<bool()> cancelled);

  /// All that resume() needs, once a stage is done.
  [[nodiscard]] std::string checkpoint() const;
  /// Throws a FileError if the checkpoint is damaged, or of other examples or parameters. Only
  /// `stages` and `false_rate` may differ.
  void resume(std::string_view checkpoint);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
