#include <bifovea/internal/host_input.hpp>

#include "core/carried_state.hpp"
#include "cutout/canvas.hpp"
#include "cutout/cutter.hpp"
#include "cutout/parts.hpp"

namespace bifovea {
namespace {

using cutout::Cutter;
using cutout::Level;

constexpr std::size_t canvas_bytes_per_pixel = 7;

}  // namespace

struct Cutout::State {
  State(const Device& device, Size photo_size, const CutoutParameters& chosen)
      : size(photo_size),
        parameters(chosen),
        canvas(device, size, chosen.working_pixels),
        model(device),
        cutter(device, size),
        so_far(device, "the cut-out is lost; call run again") {}

  [[nodiscard]] const cutout::Framing& last_session(const Image<std::uint8_t>& mask) const {
    detail::require_size("the mask", mask.size(), size);
    if (!session) throw ParameterError("there is no cut-out to go on from; call run first");
    return *session;
  }

  void iterate(Queue& queue, const Level& level, bool is_fresh) {
    if (!parts || parts->size() != level.size()) parts.emplace(queue.device(), level.size());
    cutter.weigh_edges(queue, level, static_cast<float>(parameters.smoothness));
    for (int iteration = 0; iteration < parameters.iterations; ++iteration) {
      if (cancelled && cancelled()) throw Cancelled("the cut-out was cancelled");
      const bool goes_on = !is_fresh || iteration > 0;
      if (goes_on) model.update(queue, level);
      cutter.cut(queue, level, model, Cutter::Open::all, {goes_on, cancelled});
      if (!level.has_box) parts->keep_marked(queue, level, cutter.sink());
    }
    parts->fill_holes(queue, level, parameters.smoothness);
  }

  void finish(Queue& queue, const cutout::Framing& framing, const Level& reduced,
              const Image<std::uint8_t>& mask) {
    if (framing.factor > 1) {
      // Halfway between the same cost for a pixel of outline and the same for its length.
      const Level full = canvas.full(framing);
      canvas.enlarge(queue, reduced, framing);
      cutter.weigh_edges(queue, full,
                         static_cast<float>(parameters.smoothness * (framing.factor + 1)) / 2);
      cutter.cut(queue, full, model, Cutter::Open::undecided, {false, cancelled});
    }
    canvas.write_mask(queue, framing, mask);
  }

  void go_on(Queue& queue, const cutout::Framing& framing, const Image<std::uint8_t>& mask) {
    const Level level = canvas.reduce(queue, framing);
    iterate(queue, level, false);
    finish(queue, framing, level, mask);
  }

  const Image<std::uint8_t>& mask_for_host(const Device& device) {
    if (!host_mask) host_mask.emplace(device, size);
    return *host_mask;
  }

  Size size;
  CutoutParameters parameters;
  cutout::Canvas canvas;
  cutout::ColourModel model;
  Cutter cutter;
  detail::CarriedState so_far;
  std::optional<cutout::Parts> parts;
  std::optional<cutout::Framing> session;  ///< Of the run that later strokes go on from.
  std::function<bool()> cancelled;
  std::optional<Image<Rgb>> host_photo;
  std::optional<Image<Mark>> host_scribbles;
  std::optional<Image<std::uint8_t>> host_mask;
};

Cutout::Cutout(const Device& device, Size size, const CutoutParameters& parameters) {
  parameters.validate();
  device.require_memory(
      Cutter::bytes_needed(detail::checked_image_size(size)) + canvas_bytes_per_pixel * size.area(),
      detail::concat("a cut-out from ", size));
  state_ = std::make_unique<State>(device, size, parameters);
}

Cutout::Cutout(Cutout&& other) noexcept = default;
Cutout& Cutout::operator=(Cutout&& other) noexcept = default;
Cutout::~Cutout() = default;

void Cutout::run(Queue& queue, const Image<Rgb>& photo, const Hints& hints,
                 const Image<std::uint8_t>& mask) {
  State& state = *state_;
  detail::require_size("the photo", photo.size(), state.size);
  detail::require_size("the mask", mask.size(), state.size);
  if (hints.scribbles)
    detail::require_size("the image of scribbles", hints.scribbles->size(), state.size);
  if (!hints.box && !hints.scribbles)
    throw ParameterError("a cut-out needs a box, scribbles or both");
  const cutout::Framing session(state.size, hints.box, state.parameters.working_pixels);

  state.session.reset();
  state.so_far.start_over();
  state.canvas.fill(queue, &photo, hints.scribbles ? &*hints.scribbles : nullptr);
  const Level level = state.canvas.reduce(queue, session);
  if (session.has_box) {
    state.model.start_from_box(queue, level, session.inner);
  } else {
    state.model.start_from_marks(queue, level);
  }
  state.iterate(queue, level, true);
  state.finish(queue, session, level, mask);
  state.session = session;
}

void Cutout::add_stroke(Queue& queue, const Stroke& stroke, const Image<std::uint8_t>& mask) {
  const cutout::Framing& session = state_->last_session(mask);
  state_->so_far.update(queue, [&] {
    state_->canvas.paint(queue, stroke);
    state_->go_on(queue, session, mask);
  });
}

void Cutout::refine(Queue& queue, const Image<Mark>& scribbles, const Image<std::uint8_t>& mask) {
  const cutout::Framing& session = state_->last_session(mask);
  detail::require_size("the image of scribbles", scribbles.size(), state_->size);
  state_->so_far.update(queue, [&] {
    state_->canvas.fill(queue, nullptr, &scribbles);
    state_->go_on(queue, session, mask);
  });
}

HostImage<std::uint8_t> Cutout::run(Queue& queue, HostView<const Rgb> photo,
                                    const HostHints& hints) {
  detail::require_size("the photo", photo.size(), state_->size);
  const Image<std::uint8_t>& mask = state_->mask_for_host(queue.device());
  if (hints.scribbles) {
    detail::require_size("the image of scribbles", hints.scribbles->size(), state_->size);
    const auto both = detail::lend_together(queue, detail::host_region(photo),
                                            detail::host_region(*hints.scribbles));
    const auto lent = detail::lend(queue, photo, state_->host_photo, both[0]);
    const auto scribbles = detail::lend(queue, *hints.scribbles, state_->host_scribbles, both[1]);
    run(queue, lent.image(), {hints.box, scribbles.image()}, mask);
    return queue.download(mask);
  }
  const auto lent = detail::lend(queue, photo, state_->host_photo);
  run(queue, lent.image(), {hints.box}, mask);
  return queue.download(mask);
}

HostImage<std::uint8_t> Cutout::add_stroke(Queue& queue, const Stroke& stroke) {
  const Image<std::uint8_t>& mask = state_->mask_for_host(queue.device());
  add_stroke(queue, stroke, mask);
  return state_->so_far.update(queue, [&] { return queue.download(mask); });
}

HostImage<std::uint8_t> Cutout::refine(Queue& queue, HostView<const Mark> scribbles) {
  detail::require_size("the image of scribbles", scribbles.size(), state_->size);
  const Image<std::uint8_t>& mask = state_->mask_for_host(queue.device());
  refine(queue, detail::lend(queue, scribbles, state_->host_scribbles).image(), mask);
  return state_->so_far.update(queue, [&] { return queue.download(mask); });
}

void Cutout::cancel_when(std::function<bool()> cancelled) {
  state_->cancelled = std::move(cancelled);
}

}  // namespace bifovea
