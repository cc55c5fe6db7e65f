// The batches that keep a background model for each position.
#include "batches/component_lists.hpp"
#include "batches/frames.hpp"
#include "motion/pipeline.hpp"

namespace bifovea {
namespace {

using batches::Crew;
using batches::Images;
using batches::Shapes;

struct ModelMember {
  ModelMember(const Device& device, FrameFormat format, const MotionParameters& parameters)
      : model(device, format, parameters.model) {}

  BackgroundModel model;
};

struct DetectorMember : motion::Pipeline {
  DetectorMember(const Device& device, FrameFormat frames, const MotionParameters& parameters)
      : motion::Pipeline(device, frames, parameters),
        finder(device, frames.size, {.min_area = parameters.min_area}) {}

  labeling::ComponentFinder finder;
};

/// All the models move in step, since one launch has one learning rate for all.
template <class Member>
class Cameras : public BatchModels {
 public:
  Cameras(const Device& device, MotionParameters parameters, int bits)
      : parameters_(std::move(parameters)), bits_(bits), crew_(new_crew(device)) {
    validate(parameters_.model);
  }

  [[nodiscard]] std::vector<ArrayShape> shapes() const override {
    std::vector<ArrayShape> all;
    for (const auto& position : crew_->shapes()) all.push_back(position[0]);
    return all;
  }

  [[nodiscard]] std::int64_t frames_seen() const override {
    return crew_->members().empty() ? 0 : crew_->members()[0].model.frames_seen();
  }

  void draw_backgrounds(Queue& queue, const Batch& images) override {
    draw(queue, backgrounds_, images, [](Queue& on, Member& member, const DeviceArray& image) {
      member.model.draw_background(on, batches::frame_of(image));
    });
  }

  void set_parameters(const BackgroundParameters& parameters) override {
    validate(parameters);
    for (Member& member : crew_->members()) member.model.set_parameters(parameters);
    parameters_.model = parameters;
  }

  void reset() override { adopt(new_crew(crew_->device())); }

  [[nodiscard]] std::vector<std::string> save(Queue& queue) override {
    std::vector<std::string> saved;
    for (Member& member : crew_->members()) saved.push_back(member.model.save(queue));
    return saved;
  }

  void load(Queue& queue, const std::vector<ArrayShape>& shapes,
            const std::vector<std::string>& saved) override {
    detail::require_range("the number of saved states", std::ssize(saved), std::ssize(shapes),
                          std::ssize(shapes));
    std::vector<std::vector<ArrayShape>> positions;
    positions.reserve(shapes.size());
    for (const ArrayShape& shape : shapes) positions.push_back({shape});
    auto loaded = new_crew(crew_->device());
    loaded->hire(positions);
    for (std::size_t i = 0; i < saved.size(); ++i) {
      BackgroundModel& model = loaded->members()[i].model;
      model.load(queue, saved[i]);
      const std::int64_t first = loaded->members()[0].model.frames_seen();
      if (model.frames_seen() == first) continue;
      throw FileError(detail::concat("the models of a batch move in step, but state ", i,
                                     " has seen ", model.frames_seen(),
                                     " frames and state 0 has seen ", first));
    }
    adopt(std::move(loaded));
  }

  Crew<Member>& crew() { return *crew_; }

  /// Work of another kind than the run, which must have come first: it decides where memory lies.
  template <class Work>
  void draw(Queue& queue, detail::SideBySide& launches, const Batch& images, const Work& work) {
    const auto count = std::ssize(crew_->members());
    detail::require_range("the number of images", std::ssize(images), count, count);
    detail::with_packed(queue, {}, {images}, [&](std::span<const Batch> packed) {
      if (!has_run) {
        for (std::size_t i = 0; i < images.size(); ++i)
          work(queue, crew_->members()[i], packed[0][i]);
        return;
      }
      launches.run(queue, packed, 0, images.size(), [&](Queue& on, std::size_t at, Images own) {
        work(on, crew_->members()[at], own[0]);
      });
    });
  }

  bool has_run = false;
  detail::SideBySide masks, raw_masks;

 private:
  std::unique_ptr<Crew<Member>> new_crew(const Device& device) {
    const auto make = [this, device](Shapes frame) {
      return Member(device, batches::format_of(frame[0], bits_), parameters_);
    };
    return std::make_unique<Crew<Member>>(device, make, batches::Members::learn);
  }

  void adopt(std::unique_ptr<Crew<Member>> crew) {
    for (detail::SideBySide* launches : {&backgrounds_, &masks, &raw_masks}) launches->forget();
    crew_ = std::move(crew);
    has_run = false;
  }

  MotionParameters parameters_;
  int bits_;
  std::unique_ptr<Crew<Member>> crew_;
  detail::SideBySide backgrounds_;
};

}  // namespace

struct BatchBackgroundModel::State : Cameras<ModelMember> {
  using Cameras::Cameras;
};

BatchBackgroundModel::BatchBackgroundModel(const Device& device,
                                           const BackgroundParameters& parameters, int bits)
    : state_(detail::hide<State>(device, MotionParameters{parameters}, bits)) {}

void BatchBackgroundModel::run(Queue& queue, const Batch& frames, const Batch& masks) {
  state_->crew().run(queue, {frames}, {masks}, [](Queue& on, ModelMember& one, Images images) {
    one.model.run(on, batches::frame_of(images[0]), images[1].image<std::uint8_t>());
  });
  state_->has_run |= !frames.empty();
}

BatchModels& BatchBackgroundModel::models() {
  return *state_;
}

struct BatchMotionDetector::State : Cameras<DetectorMember> {
  using Cameras::Cameras;

  void require_run() const {
    if (!has_run) throw ParameterError("there is no mask before the first run");
  }

  batches::ComponentLists lists;
  std::mutex mutex;
};

BatchMotionDetector::BatchMotionDetector(const Device& device, const MotionParameters& parameters,
                                         int bits)
    : state_(detail::hide<State>(device, parameters, bits)) {}

Lists<Component> BatchMotionDetector::run(Queue& queue, const Batch& frames) {
  const std::lock_guard lock(state_->mutex);
  auto found = state_->lists.run(
      queue, state_->crew(), frames, {}, [](Queue& on, DetectorMember& one, Images images) {
        one.find(on, batches::frame_of(images[0]), one.raw_mask, one.finder);
      });
  state_->has_run |= !frames.empty();
  return found;
}

void BatchMotionDetector::draw_masks(Queue& queue, const Batch& masks) {
  state_->require_run();
  state_->draw(queue, state_->masks, masks,
               [](Queue& on, DetectorMember& one, const DeviceArray& mask) {
                 detail::require_size("the mask", mask.shape().size, one.format.size);
                 one.clean_up.unpack(on, one.finder.mask(), mask.image<std::uint8_t>());
               });
}

void BatchMotionDetector::draw_raw_masks(Queue& queue, const Batch& masks) {
  state_->require_run();
  state_->draw(
      queue, state_->raw_masks, masks,
      [](Queue& on, DetectorMember& one, const DeviceArray& mask) { on.copy(one.raw_mask, mask); });
}

BatchModels& BatchMotionDetector::models() {
  return *state_;
}

}  // namespace bifovea
