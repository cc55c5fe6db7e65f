#pragma once

#include <bifovea/imaging.hpp>

#include "faces/scanner.hpp"

namespace bifovea::faces {

/// Its first argument, or a ParameterError.
FaceParameters checked(const FaceParameters& parameters, Size window);

/// The stages from a photo to its faces, which a single detector and a batch put together.
class Search {
 public:
  Search(const Device& device, Cascade cascade, const FaceParameters& parameters);

  [[nodiscard]] const CandidateList& list() const { return list_; }

  /// For photos of this size, until the next call. It may allocate and upload.
  void prepare(Queue& queue, Size photo);
  /// Enqueues the conversion, to an image of its own.
  const Image<std::uint8_t>& grey_of(Queue& queue, const Image<Rgb>& photo);

  /// Enqueues all that fills the list, and can be recorded.
  void start(Queue& queue, const Image<std::uint8_t>& photo);
  /// The two halves of that. The second waits, and loses no candidate.
  void build_pyramid(Queue& queue, const Image<std::uint8_t>& photo) const;
  std::vector<Candidate> candidates(Queue& queue);

  /// The highest score first. It may scan again, and wait.
  std::vector<Face> faces_among(Queue& queue, std::span<const Candidate> candidates);

 private:
  Cascade cascade_;
  std::unique_ptr<Scanner> scanner_;
  Pyramid pyramid_;
  CandidateList list_;
  Size prepared_for_;
  std::optional<GreyConverter> converter_;
  std::optional<Image<std::uint8_t>> converted_;
};

}  // namespace bifovea::faces
