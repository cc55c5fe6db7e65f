#include <bifovea/imaging.hpp>
#include <tuple>

#include <bifovea/internal/host_input.hpp>

#include "faces/scanner.hpp"

namespace bifovea {
namespace {

FaceParameters checked(const FaceParameters& parameters, Size window) {
  parameters.validate();
  const Size most = parameters.max_size.value_or(window);
  if (most.width < window.width || most.height < window.height) {
    throw ParameterError(detail::concat("the maximum size, ", most,
                                        ", is below the smallest box of this cascade, ", window));
  }
  return parameters;
}

bool comes_first(const Face& a, const Face& b) {
  const auto key = [](const Face& face) {
    return std::tuple(-face.score, face.box.y, face.box.x, face.box.width, face.box.height,
                      face.roll);
  };
  return key(a) < key(b);
}

}  // namespace

struct FaceDetector::State {
  State(const Device& on, Cascade to_find, const FaceParameters& parameters)
      : device(on),
        cascade(std::move(to_find)),
        scanner(cascade.model().make_scanner(on, checked(parameters, cascade.window()))),
        pyramid(on),
        list(on) {}

  Device device;
  Cascade cascade;
  std::unique_ptr<faces::Scanner> scanner;
  faces::Pyramid pyramid;
  faces::CandidateList list;
  Size prepared_for;
  std::optional<GreyConverter> converter;
  std::optional<Image<std::uint8_t>> converted;
  std::optional<SharedImage<std::uint8_t>> host_grey;
  std::optional<SharedImage<Rgb>> host_colour;
};

FaceDetector::FaceDetector(const Device& device, const Cascade& cascade,
                           const FaceParameters& parameters)
    : state_(std::make_unique<State>(device, cascade, parameters)) {}

FaceDetector::FaceDetector(FaceDetector&& other) noexcept = default;
FaceDetector& FaceDetector::operator=(FaceDetector&& other) noexcept = default;
FaceDetector::~FaceDetector() = default;

std::vector<Face> FaceDetector::run(Queue& queue, const Image<std::uint8_t>& photo) {
  State& state = *state_;
  queue.require_own(state.list.entries().region().allocation.get(), "the detector");
  if (photo.size() != state.prepared_for) {
    state.prepared_for = {};  // In case the device refuses this photo.
    state.pyramid.lay_out(queue, photo.size(), state.scanner->scales(photo.size()));
    if (!state.pyramid.levels().empty()) state.scanner->prepare(queue, state.pyramid);
    state.prepared_for = photo.size();
  }
  if (state.pyramid.levels().empty()) {
    queue.finish();
    return {};
  }

  state.pyramid.build(queue, photo);
  const std::vector<faces::Candidate> candidates =
      state.list.gather(queue, [&] { state.scanner->scan(queue, state.pyramid, state.list); });
  std::vector<Face> found = state.scanner->group(candidates, state.pyramid);
  state.scanner->refine(queue, state.pyramid, state.list, found);
  std::sort(found.begin(), found.end(), comes_first);
  return found;
}

std::vector<Face> FaceDetector::run(Queue& queue, const Image<Rgb>& photo) {
  State& state = *state_;
  if (!state.converter) state.converter.emplace(state.device);
  if (!state.converted || state.converted->size() != photo.size()) {
    state.converted.emplace(state.device, photo.size());
  }
  state.converter->run(queue, photo, *state.converted);
  return run(queue, *state.converted);
}

std::vector<Face> FaceDetector::run(Queue& queue, HostView<const std::uint8_t> photo) {
  return run(queue, detail::lend(queue, photo, state_->host_grey).image());
}

std::vector<Face> FaceDetector::run(Queue& queue, HostView<const Rgb> photo) {
  return run(queue, detail::lend(queue, photo, state_->host_colour).image());
}

}  // namespace bifovea
