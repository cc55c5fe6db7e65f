#include <bifovea/internal/host_input.hpp>
#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/internal/saved_state.hpp>

#include "core/carried_state.hpp"
#include "saliency/channels.hpp"
#include "saliency/finish.hpp"
#include "saliency/intake.hpp"

namespace bifovea {
namespace {

constexpr std::string_view saved_kind = "saliency";
constexpr int saved_version = 1;

}  // namespace

struct Saliency::State {
  State(const Device& device, Size photo_size, const SaliencyParameters& chosen,
        saliency::Plan made)
      : size(photo_size),
        parameters(chosen),
        plan(std::move(made)),
        arena(device, plan),
        intake(device, plan),
        channels(device, plan, chosen.iterative_rounds),
        finish(device, size, plan, chosen),
        last_run(device, chosen.weights.flicker > 0
                             ? "the last frame is lost; restart(), and run again"
                             : "the last map is lost; run again") {}

  template <class Pixel>
  void run(Queue& queue, const Image<Pixel>& photo, const Image<std::uint8_t>& map,
           std::span<const Face> faces) {
    detail::require_size("the photo", photo.size(), size);
    detail::require_size("the map", map.size(), size);
    if (!faces.empty() && parameters.weights.faces == 0)
      throw ParameterError(
          "faces were given, but their channel has a weight of 0; set `faces` to 1 in the "
          "ChannelWeights");
    if (queue.is_recording() && (parameters.weights.flicker > 0 || parameters.weights.faces > 0)) {
      throw ParameterError(
          "a run with flicker or faces differs from frame to frame, so it cannot be recorded");
    }
    const auto turn = turns.take(queue);
    if (parameters.weights.flicker == 0) last_run.start_over();
    last_run.update(queue, [&] {
      intake.run(queue, photo.region(), sizeof(Pixel), arena);
      if (parameters.weights.faces > 0) finish.paint_faces(queue, arena, faces);
      run_fixed_launches(queue);
      finish.enlarge(queue, arena, plan.saliency, saliency::most_word, map);
    });
    queue.whenever_it_runs([ran = has_run](Queue&) { *ran = true; });
  }

  /// All that does not touch the caller's images. A caller who is recording gets them one by one.
  void run_fixed_launches(Queue& queue) {
    const auto enqueue = [&] {
      channels.run(queue, arena);
      finish.shape(queue, arena);
    };
    if (!*has_run || queue.is_recording()) return enqueue();
    if (!recording) recording = queue.record(enqueue);
    queue.replay(*recording);
  }

  template <class Pixel>
  HostImage<std::uint8_t> run(Queue& queue, HostView<const Pixel> photo,
                              std::optional<SharedImage<Pixel>>& image,
                              std::span<const Face> faces) {
    detail::require_size("the photo", photo.size(), size);
    const auto lent = detail::lend(queue, photo, image);
    run(queue, lent.image(), map_for_host(queue).image(), faces);
    return last_run.update(queue, [&] { return map_for_host(queue).download(queue); });
  }

  SharedImage<std::uint8_t>& map_for_host(Queue& queue) {
    if (!host_map) host_map.emplace(queue.device(), size);
    return *host_map;
  }

  void require_run(const Queue& queue) const {
    last_run.require_intact(queue);
    if (!*has_run) throw ParameterError("there is no saliency map before the first run");
  }

  Size size;
  SaliencyParameters parameters;
  saliency::Plan plan;
  saliency::Arena arena;
  saliency::Intake intake;
  saliency::Channels channels;
  saliency::Finish finish;
  detail::CarriedState last_run;
  std::shared_ptr<bool> has_run = std::make_shared<bool>(false);  ///< Recordings set it too.
  std::optional<Recording> recording;
  std::optional<SharedImage<Rgb>> host_colour;
  std::optional<SharedImage<std::uint8_t>> host_grey, host_map;
  detail::QueueTurns turns = {};
};

Saliency::Saliency(const Device& device, Size size, const SaliencyParameters& parameters) {
  saliency::Plan plan = saliency::make_plan(size, parameters);
  device.require_memory(plan.floats * sizeof(float), detail::concat("the saliency of ", size));
  state_ = std::make_unique<State>(device, size, parameters, std::move(plan));
}

Saliency::Saliency(Saliency&& other) noexcept = default;
Saliency& Saliency::operator=(Saliency&& other) noexcept = default;
Saliency::~Saliency() = default;

void Saliency::run(Queue& queue, const Image<Rgb>& photo, const Image<std::uint8_t>& map,
                   std::span<const Face> faces) {
  state_->run(queue, photo, map, faces);
}

void Saliency::run(Queue& queue, const Image<std::uint8_t>& grey, const Image<std::uint8_t>& map,
                   std::span<const Face> faces) {
  state_->run(queue, grey, map, faces);
}

HostImage<std::uint8_t> Saliency::run(Queue& queue, HostView<const Rgb> photo,
                                      std::span<const Face> faces) {
  return state_->run(queue, photo, state_->host_colour, faces);
}

HostImage<std::uint8_t> Saliency::run(Queue& queue, HostView<const std::uint8_t> grey,
                                      std::span<const Face> faces) {
  return state_->run(queue, grey, state_->host_grey, faces);
}

void Saliency::restart() {
  state_->intake.forget_previous();
  if (!state_->last_run.is_intact()) *state_->has_run = false;
  state_->last_run.start_over();
}

// The payload is the photos' size, and then the last frame's intensity as floats, if there is one.
std::string Saliency::save(Queue& queue) {
  state_->last_run.require_intact(queue);
  const auto turn = state_->turns.take(queue);
  std::string payload(bytes_of(state_->size));
  return seal(saved_kind, saved_version, payload + state_->intake.previous(queue));
}

void Saliency::load(Queue& queue, std::string_view saved) {
  std::string_view payload = unseal(saved, saved_kind, saved_version);
  if (const auto size = take_value<Size>(payload); size != state_->size) {
    throw FileError(
        detail::concat("the saved state is of photos of ", size, ", not of ", state_->size));
  }
  if (!payload.empty() && payload.size() != state_->intake.previous_bytes())
    throw FileError("the saved state is of another model, or of one with flicker");
  const auto turn = state_->turns.take(queue);
  restart();
  if (!payload.empty()) state_->intake.set_previous(queue, payload);
}

std::vector<Fixation> Saliency::fixations(Queue& queue, int count) {
  detail::require_range("the number of fixations", count, 0, saliency::Finish::most_fixations);
  state_->require_run(queue);
  const auto turn = state_->turns.take(queue);
  return count == 0 ? std::vector<Fixation>() : state_->finish.attend(queue, state_->arena, count);
}

void Saliency::conspicuity(Queue& queue, SaliencyChannel channel, const Image<std::uint8_t>& map) {
  const State& state = *state_;
  detail::require_size("the map", map.size(), state.size);
  detail::require_range("the channel", static_cast<int>(channel), 0, saliency::channel_count - 1);
  state.require_run(queue);
  const std::optional<saliency::Map>& small = state.plan.conspicuity[static_cast<int>(channel)];
  if (!small) throw ParameterError("a channel with a weight of 0 has no conspicuity map");
  const auto turn = state.turns.take(queue);
  const int rounds = channel == SaliencyChannel::faces ? 0 : state.parameters.iterative_rounds;
  state.finish.enlarge(queue, state.arena, *small,
                       rounds > 0 ? saliency::first_round_word + rounds : saliency::most_word, map);
}

HostImage<std::uint8_t> Saliency::conspicuity(Queue& queue, SaliencyChannel channel) {
  SharedImage<std::uint8_t>& map = state_->map_for_host(queue);
  conspicuity(queue, channel, map.image());
  return map.download(queue);
}

}  // namespace bifovea
