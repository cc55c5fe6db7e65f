// Finds faces, or whatever else a cascade was trained on. docs/guide/faces.md has the details.
//
//     FaceDetector detector(device, read_cascade("haarcascade_frontalface_default.xml"));
//     for (const Face& face : detector.run(queue, photo)) ...
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <bifovea/runtime.hpp>

namespace bifovea {

namespace faces {
class Model;
}

/// A trained classifier of windows. It never changes and belongs to no device, so copies share it
/// and any thread may use it. read_cascade() in <bifovea/io.hpp> loads one.
class Cascade {
 public:
  enum Kind { haar, lbp, sparse };

  explicit Cascade(std::shared_ptr<const faces::Model> model);

  [[nodiscard]] Kind kind() const;
  /// The smallest box that it finds.
  [[nodiscard]] Size window() const;
  [[nodiscard]] int stage_count() const;

  [[nodiscard]] const faces::Model& model() const { return *model_; }

 private:
  std::shared_ptr<const faces::Model> model_;
};

struct FaceParameters {
  double scale = 1.1;  ///< The ratio between box sizes: 1.001 to 16.
  int neighbors = 3;   ///< A face needs more windows than this. With 0, windows are not grouped.
  std::optional<Size> min_size = std::nullopt;  ///< By default the cascade's window.
  std::optional<Size> max_size = std::nullopt;  ///< By default the photo.

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;
};

struct Face {
  Rect box;         ///< Before it is turned about its centre by `roll`.
  float score = 0;  ///< Higher is surer. Compare only those of one cascade.
  float roll = 0;   ///< Degrees, clockwise.
  friend bool operator==(const Face&, const Face&) = default;
};

/// Takes photos of any size in turn, and serves one queue at a time. Its memory grows to suit the
/// largest so far.
class FaceDetector {
 public:
  FaceDetector(const Device& device, const Cascade& cascade, const FaceParameters& parameters = {});
  FaceDetector(FaceDetector&& other) noexcept;
  FaceDetector& operator=(FaceDetector&& other) noexcept;
  ~FaceDetector();

  /// Each waits, and returns all the faces, the highest score first.
  std::vector<Face> run(Queue& queue, const Image<std::uint8_t>& photo);
  std::vector<Face> run(Queue& queue, const Image<Rgb>& photo);
  std::vector<Face> run(Queue& queue, HostView<const std::uint8_t> photo);
  std::vector<Face> run(Queue& queue, HostView<const Rgb> photo);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
