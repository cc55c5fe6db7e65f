// The seam between the detector and a kind of cascade.
#pragma once

#include <bifovea/faces.hpp>
#include <span>

#include <bifovea/internal/candidate_list.hpp>

#include "faces/pyramid.hpp"

namespace bifovea::faces {

/// One cascade on one device, with one set of parameters.
class Scanner {
 public:
  Scanner() = default;
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  virtual ~Scanner() = default;

  /// How many pixels of the photo a pixel of each level spans. With none, there are no faces.
  [[nodiscard]] virtual std::vector<float> scales(Size photo) const = 0;

  /// Called whenever the pyramid has been laid out anew. It may allocate and upload.
  virtual void prepare(Queue& queue, const Pyramid& pyramid) = 0;

  /// Enqueues the scan. It is called again if the list was too short.
  virtual void scan(Queue& queue, const Pyramid& pyramid, const CandidateList& list) = 0;

  /// In any order.
  [[nodiscard]] virtual std::vector<Face> group(std::span<const Candidate> candidates,
                                                const Pyramid& pyramid) const = 0;

  /// A second look at the faces, if a kind of cascade wants one. It may use the list and wait.
  virtual void refine(Queue& /*queue*/, const Pyramid& /*pyramid*/, CandidateList& /*list*/,
                      std::span<Face> /*found*/) {}
};

/// What a Cascade holds.
class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  [[nodiscard]] virtual Cascade::Kind kind() const = 0;
  [[nodiscard]] virtual Size window() const = 0;
  [[nodiscard]] virtual int stage_count() const = 0;

  /// Compiles the kernels, and uses no queue. The scanner may refer to this model.
  [[nodiscard]] virtual std::unique_ptr<Scanner> make_scanner(
      const Device& device, const FaceParameters& parameters) const = 0;
};

}  // namespace bifovea::faces
