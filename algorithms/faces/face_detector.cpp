#include <bifovea/internal/host_input.hpp>

#include "faces/search.hpp"

namespace bifovea {

struct FaceDetector::State {
  faces::Search search;
  std::optional<SharedImage<std::uint8_t>> host_grey = {};
  std::optional<SharedImage<Rgb>> host_colour = {};
};

FaceDetector::FaceDetector(const Device& device, const Cascade& cascade,
                           const FaceParameters& parameters)
    : state_(std::make_unique<State>(State{{device, cascade, parameters}})) {}

FaceDetector::FaceDetector(FaceDetector&& other) noexcept = default;
FaceDetector& FaceDetector::operator=(FaceDetector&& other) noexcept = default;
FaceDetector::~FaceDetector() = default;

std::vector<Face> FaceDetector::run(Queue& queue, const Image<std::uint8_t>& photo) {
  faces::Search& search = state_->search;
  search.prepare(queue, photo.size());
  search.build_pyramid(queue, photo);
  return search.faces_among(queue, search.candidates(queue));
}

std::vector<Face> FaceDetector::run(Queue& queue, const Image<Rgb>& photo) {
  return run(queue, state_->search.grey_of(queue, photo));
}

std::vector<Face> FaceDetector::run(Queue& queue, HostView<const std::uint8_t> photo) {
  return run(queue, detail::lend(queue, photo, state_->host_grey).image());
}

std::vector<Face> FaceDetector::run(Queue& queue, HostView<const Rgb> photo) {
  return run(queue, detail::lend(queue, photo, state_->host_colour).image());
}

}  // namespace bifovea
