#include "faces/search.hpp"

#include <tuple>

namespace bifovea::faces {
namespace {

bool comes_first(const Face& a, const Face& b) {
  const auto key = [](const Face& face) {
    return std::tuple(-face.score, face.box.y, face.box.x, face.box.width, face.box.height,
                      face.roll);
  };
  return key(a) < key(b);
}

}  // namespace

FaceParameters checked(const FaceParameters& parameters, Size window) {
  parameters.validate();
  const Size most = parameters.max_size.value_or(window);
  if (most.width < window.width || most.height < window.height) {
    throw ParameterError(detail::concat("the maximum size, ", most,
                                        ", is below the smallest box of this cascade, ", window));
  }
  return parameters;
}

Search::Search(const Device& device, Cascade cascade, const FaceParameters& parameters)
    : cascade_(std::move(cascade)),
      scanner_(cascade_.model().make_scanner(device, checked(parameters, cascade_.window()))),
      pyramid_(device),
      list_(device) {}

void Search::prepare(Queue& queue, Size photo) {
  queue.require_own(list_.entries().region().allocation.get(), "the detector");
  if (photo == prepared_for_) return;
  prepared_for_ = {};  // In case the device refuses this photo.
  pyramid_.lay_out(queue, photo, scanner_->scales(photo));
  if (!pyramid_.levels().empty()) scanner_->prepare(queue, pyramid_);
  prepared_for_ = photo;
}

const Image<std::uint8_t>& Search::grey_of(Queue& queue, const Image<Rgb>& photo) {
  queue.require_own(list_.entries().region().allocation.get(), "the detector");
  if (!converter_) converter_.emplace(queue.device());
  if (!converted_ || converted_->size() != photo.size())
    converted_.emplace(queue.device(), photo.size());
  converter_->run(queue, photo, *converted_);
  return *converted_;
}

void Search::start(Queue& queue, const Image<std::uint8_t>& photo) {
  build_pyramid(queue, photo);
  list_.clear(queue);
  if (!pyramid_.levels().empty()) scanner_->scan(queue, pyramid_, list_);
}

void Search::build_pyramid(Queue& queue, const Image<std::uint8_t>& photo) const {
  pyramid_.build(queue, photo);
}

std::vector<Candidate> Search::candidates(Queue& queue) {
  if (!pyramid_.levels().empty())
    return list_.gather(queue, [&] { scanner_->scan(queue, pyramid_, list_); });
  queue.finish();
  return {};
}

std::vector<Face> Search::faces_among(Queue& queue, std::span<const Candidate> candidates) {
  if (candidates.empty()) return {};
  std::vector<Face> found = scanner_->group(candidates, pyramid_);
  scanner_->refine(queue, pyramid_, list_, found);
  std::sort(found.begin(), found.end(), comes_first);
  return found;
}

}  // namespace bifovea::faces
