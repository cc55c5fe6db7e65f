#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/internal/saved_state.hpp>

#include "core/carried_state.hpp"
#include "core/variants/shapes.hpp"
#include "core/variants/sharing.hpp"
#include "motion/frames.hpp"
#include "motion/model_stages.hpp"

namespace bifovea {
namespace {

using detail::concat;

constexpr std::string_view saved_kind = "background";
constexpr int saved_version = 1;

/// What the layout of a model's state depends on.
std::string layout_name(const BackgroundParameters& parameters, FrameFormat format) {
  const auto gaussians = [](const auto& model) -> std::string {
    if constexpr (requires { model.gaussians; }) {
      return concat(" with ", model.gaussians, " Gaussians");
    } else {
      return "";
    }
  };
  return concat(model_name(parameters), std::visit(gaussians, parameters), " on ", format,
                " frames");
}

std::unique_ptr<motion::ModelStages> checked_stages(const Device& device, FrameFormat format,
                                                    const BackgroundParameters& parameters) {
  format.validate();
  validate(parameters);
  return std::visit([&](const auto& one) { return motion::make_stages(device, format, one); },
                    parameters);
}

/// The host's side of what a model has learnt. A recording keeps it alive, and each replay moves
/// it on.
struct Learning : motion::Progress {
  detail::CarriedState learnt;
};

}  // namespace

Defines motion::frame_defines(FrameFormat format) {
  return {{"GROUP_SIZE", tuning::model_group_size},
          {"CHANNELS", format.channels},
          {"DEEP", format.bits > 8}};
}

struct BackgroundModel::State {
  /// Checks what was learnt, or clears it if that is nothing.
  void make_ready(Queue& queue) {
    queue.whenever_it_runs([now = learning](Queue& running) {
      now->seen > 0 ? now->learnt.require_intact(running) : now->learnt.start_over();
    });
    // A recording cannot know if a replay will be the first, so it always has these launches.
    if (learning->seen > 0 && !queue.is_recording()) return;
    for (const auto& words : stages->state()) {
      const auto needed = detail::divide_up<std::size_t>(words.size(), clear.group_size());
      const PerRun<int> is_due{[now = learning] { return static_cast<int>(now->seen == 0); }};
      queue.launch(clear, {static_cast<int>(std::min(needed, groups_to_clear)), 1}, words,
                   std::uint64_t{words.size()}, is_due);
    }
  }

  FrameFormat format;
  std::unique_ptr<motion::ModelStages> stages;
  Kernel clear;
  std::shared_ptr<Learning> learning;
  /// Enough to fill a GPU. In a recording they are launched at every frame, and mostly leave at
  /// once.
  std::size_t groups_to_clear = detail::divide_up(1024, tuning::Sharing::images());
  motion::FrameLender lender = {};
  std::optional<SharedImage<std::uint8_t>> host_mask = {};
  detail::QueueTurns turns = {};
};

BackgroundModel::BackgroundModel(const Device& device, FrameFormat format,
                                 const BackgroundParameters& parameters)
    : state_(std::make_unique<State>(State{
          format, checked_stages(device, format, parameters),
          Program::built_in(device, "motion/clear.cl", {{"GROUP_SIZE", tuning::plain_group_size}})
              .kernel("clear_words"),
          std::make_shared<Learning>(Learning{
              {parameters},
              {device, "the background model is damaged; reset() it, or load() a saved one"}})})) {}

BackgroundModel::BackgroundModel(BackgroundModel&& other) noexcept = default;
BackgroundModel& BackgroundModel::operator=(BackgroundModel&& other) noexcept = default;
BackgroundModel::~BackgroundModel() = default;

void BackgroundModel::run(Queue& queue, const Frame& frame, const Image<std::uint8_t>& mask) {
  motion::Sequel().follow(*this, queue, frame, mask);
}

void motion::Sequel::follow(BackgroundModel& model, Queue& queue, const Frame& frame,
                            const Image<std::uint8_t>& mask) const {
  BackgroundModel::State& state = *model.state_;
  motion::require_format("the frame", frame, state.format);
  detail::require_size("the mask", mask.size(), state.format.size);
  // Checked here, since a launch that refused it would leave the frame half learnt.
  queue.require_own(mask.region().allocation.get(), "the mask");
  const auto turn = state.turns.take(queue);
  queue.whenever_it_runs([now = state.learning](Queue&) {
    const auto* mog2 = std::get_if<Mog2Parameters>(&now->parameters);
    if (mog2 != nullptr && mog2->learning_rate >= 1) now->seen = 0;
  });
  state.make_ready(queue);
  const auto learn = [&] { state.stages->run(queue, state.learning, frame, mask, *this); };
  queue.is_recording() ? learn() : state.learning->learnt.update(queue, learn);
  queue.whenever_it_runs([now = state.learning](Queue&) { ++now->seen; });
}

HostImage<std::uint8_t> BackgroundModel::run(Queue& queue, const HostFrame& frame) {
  State& state = *state_;
  if (!state.host_mask) state.host_mask.emplace(queue.device(), state.format.size);
  const auto lent = state.lender.lend(queue, frame, state.format);
  run(queue, lent.image(), state.host_mask->image());
  return state.host_mask->download(queue);
}

void BackgroundModel::draw_background(Queue& queue, const Frame& image) {
  motion::require_format("the background image", image, state_->format);
  const auto turn = state_->turns.take(queue);
  state_->make_ready(queue);
  state_->stages->draw_background(queue, state_->learning, image);
}

void BackgroundModel::set_parameters(const BackgroundParameters& parameters) {
  validate(parameters);
  const std::string built = layout_name(state_->learning->parameters, state_->format);
  if (const std::string asked = layout_name(parameters, state_->format); asked != built) {
    throw ParameterError(concat("a model built as ", built, " cannot become ", asked));
  }
  state_->learning->parameters = parameters;
}

void BackgroundModel::reset() {
  state_->learning->seen = 0;
}

std::int64_t BackgroundModel::frames_seen() const {
  return state_->learning->seen;
}

// The payload is a line with the layout's name, the frames seen, and the state's words.
std::string BackgroundModel::save(Queue& queue) {
  const auto turn = state_->turns.take(queue);
  state_->make_ready(queue);
  std::string payload = layout_name(state_->learning->parameters, state_->format) + '\n';
  payload += bytes_of(state_->learning->seen);
  for (const auto& words : state_->stages->state()) {
    const std::size_t start = payload.size();
    payload.resize(start + words.region().row_bytes);
    queue.download(Buffer<char>(words.region()), std::span(payload).subspan(start));
  }
  return seal(saved_kind, saved_version, payload);
}

void BackgroundModel::load(Queue& queue, std::string_view saved) {
  constexpr std::size_t longest_name = 100;
  std::string_view payload = unseal(saved, saved_kind, saved_version);
  const std::string own = layout_name(state_->learning->parameters, state_->format);
  if (!payload.starts_with(own + '\n')) {
    throw FileError(concat("the saved state is of ",
                           payload.substr(0, std::min(payload.find('\n'), longest_name)),
                           ", not of ", own));
  }
  payload.remove_prefix(own.size() + 1);
  const auto seen = take_value<std::int64_t>(payload);
  std::size_t bytes = 0;
  for (const auto& words : state_->stages->state()) bytes += words.region().row_bytes;
  if (!is_saved_count(seen) || payload.size() != bytes) {
    throw FileError("the saved state is damaged");
  }
  queue.require_own(state_->stages->state().front().region().allocation.get(), "the model");
  std::ignore = queue.live("load a model");
  const auto turn = state_->turns.take(queue);
  state_->learning->learnt.start_over();
  state_->learning->learnt.update(queue, [&] {
    for (const auto& words : state_->stages->state()) {
      queue.upload(payload.substr(0, words.region().row_bytes), Buffer<char>(words.region()));
      payload.remove_prefix(words.region().row_bytes);
    }
  });
  state_->learning->seen = seen;
}

}  // namespace bifovea
