// The algorithms, for many images in the launches of one. docs/guide/batches.md shows how.
//
//     BatchMotionDetector detector(device, {.model = Mog2Parameters{}});
//     Lists<Component> objects = detector.run(queue, frames);  // objects[i] are camera i's.
//
// Each result equals that of the image alone. An object is built for its first batch, and again
// when the sizes change. Runs on different queues wait for one another. A run that returns lists
// waits for the device; the others return at once.
#pragma once

#include <bifovea/batch.hpp>
#include <bifovea/faces.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/operation.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/stereo_pipeline.hpp>

namespace bifovea {

/// A list for each image.
template <class Entry>
using Lists = std::vector<std::vector<Entry>>;

/// New images of those sizes, not initialised.
Batch batch_like(const Device& device, const Batch& sizes, PixelType pixel);

namespace detail {

/// Lets a class that hides its State be moved, with no code of its own for that.
template <class State>
using Hidden = std::unique_ptr<State, void (*)(State*)>;

template <class State, class... Arguments>
Hidden<State> hide(const Arguments&... arguments) {
  return {new State(arguments...), [](State* state) { delete state; }};
}

}  // namespace detail

/// Any operation. For images of one size, a BuiltOperation on a DeviceArray does the same.
class BatchOperation {
 public:
  BatchOperation(const Device& device, std::string_view name, const Settings& settings = {});

  /// The shapes of the results, given the shapes of one image's inputs.
  [[nodiscard]] std::vector<ArrayShape> result_shapes(std::vector<ArrayShape> inputs) const;

  /// A batch for each input, and a new one for each result. With no images there is one, empty.
  [[nodiscard]] std::vector<Batch> run(Queue& queue, const std::vector<Batch>& inputs);
  /// Use this in place of run() for an operation whose result is a table. Each image gets one.
  [[nodiscard]] std::vector<ResultTable> tabulate(Queue& queue, const std::vector<Batch>& inputs);

 private:
  struct State;
  detail::Hidden<State> state_;
};

class BatchLabeler {
 public:
  explicit BatchLabeler(const Device& device, const LabelParameters& parameters = {});

  Lists<Component> run(Queue& queue, const Batch& masks, const Batch& labels);
  /// The first of these finds only the components, and the second only the labels.
  Lists<Component> run(Queue& queue, const Batch& masks);
  void label(Queue& queue, const Batch& masks, const Batch& labels);

 private:
  struct State;
  detail::Hidden<State> state_;
};

/// A background model for each position of the batch, which keeps its size until reset().
class BatchModels {
 public:
  BatchModels() = default;
  BatchModels(const BatchModels&) = delete;
  BatchModels& operator=(const BatchModels&) = delete;
  virtual ~BatchModels() = default;

  /// The shape of each position's frames. The list is empty before the first run or load().
  [[nodiscard]] virtual std::vector<ArrayShape> shapes() const = 0;
  [[nodiscard]] virtual std::int64_t frames_seen() const = 0;

  /// These do what BackgroundModel's do, for every position.
  virtual void draw_backgrounds(Queue& queue, const Batch& images) = 0;
  virtual void set_parameters(const BackgroundParameters& parameters) = 0;
  virtual void reset() = 0;
  /// A single BackgroundModel can load any one of these.
  [[nodiscard]] virtual std::vector<std::string> save(Queue& queue) = 0;
  /// All the saved states must have seen the same number of frames. If it throws, the models are
  /// unchanged.
  virtual void load(Queue& queue, const std::vector<ArrayShape>& shapes,
                    const std::vector<std::string>& saved) = 0;
};

class BatchBackgroundModel {
 public:
  /// `bits` is the number of significant bits in a 16-bit sample.
  explicit BatchBackgroundModel(const Device& device, const BackgroundParameters& parameters = {},
                                int bits = 16);

  void run(Queue& queue, const Batch& frames, const Batch& masks);
  [[nodiscard]] BatchModels& models();

 private:
  struct State;
  detail::Hidden<State> state_;
};

class BatchMotionDetector {
 public:
  explicit BatchMotionDetector(const Device& device, const MotionParameters& parameters = {},
                               int bits = 16);

  Lists<Component> run(Queue& queue, const Batch& frames);
  /// Enqueue the last frames' masks: clean, or straight from the models.
  void draw_masks(Queue& queue, const Batch& masks);
  void draw_raw_masks(Queue& queue, const Batch& masks);
  [[nodiscard]] BatchModels& models();

 private:
  struct State;
  detail::Hidden<State> state_;
};

/// Block matching by default. The disparities are int16.
class BatchStereoPipeline {
 public:
  explicit BatchStereoPipeline(const Device& device,
                               const StereoPipelineParameters& parameters = {}, int bits = 16);

  void run(Queue& queue, const Batch& left, const Batch& right, const Batch& disparities);

 private:
  struct State;
  detail::Hidden<State> state_;
};

/// The weights of flicker and faces must be 0.
class BatchSaliency {
 public:
  explicit BatchSaliency(const Device& device, const SaliencyParameters& parameters = {});

  void run(Queue& queue, const Batch& photos, const Batch& maps);

 private:
  struct State;
  detail::Hidden<State> state_;
};

class BatchFaceDetector {
 public:
  BatchFaceDetector(const Device& device, const Cascade& cascade,
                    const FaceParameters& parameters = {});

  Lists<Face> run(Queue& queue, const Batch& photos);

 private:
  struct State;
  detail::Hidden<State> state_;
};

}  // namespace bifovea
