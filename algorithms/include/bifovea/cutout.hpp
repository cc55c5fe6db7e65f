// Cuts an object out of a photo, from a box, scribbles or both. docs/guide/cutout.md has the
// details.
//
//     Cutout cutout(device, photo.size());
//     HostImage<std::uint8_t> mask = cutout.run(queue, photo, {.box = Rect{137, 63, 331, 339}});
//     mask = cutout.add_stroke(queue, {Mark::background, {{300, 380}, {310, 400}}});
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <bifovea/runtime.hpp>

namespace bifovea {

enum class Mark : std::uint8_t { none, background, object };

struct CutoutParameters {
  int iterations = 5;   ///< Rounds of learning the colours and cutting; 1 to 100.
  int smoothness = 50;  ///< What a pixel of outline costs where there is no edge; 0 to 1000.
  /// A larger region is reduced to this for the iterations, and its outline is then cut again at
  /// full size. 1024 to 2^20.
  int working_pixels = 1 << 19;

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;
};

/// Outside the box, whatever is not marked is background. Without a box, both kinds of mark are
/// needed, and only regions that are connected to an object mark count as object.
template <class Scribbles>
struct BasicHints {
  std::optional<Rect> box = {};
  std::optional<Scribbles> scribbles = {};
};

using Hints = BasicHints<Image<Mark>>;
using HostHints = BasicHints<HostView<const Mark>>;

/// A round brush, drawn through the points in turn. They may lie outside the photo, by up to 32768.
struct Stroke {
  struct Point {
    int x = 0;
    int y = 0;
  };

  Mark mark = Mark::object;  ///< Mark::none erases earlier marks.
  std::vector<Point> points;
  int radius = 3;  ///< 0 to 4096.
};

/// Masks are 255 on the object and 0 elsewhere. Each call waits for its cuts, and leaves the mask
/// enqueued. A Cutout keeps its own copy of the photo and the marks.
///
/// Arguments out of range change nothing. A `run` that is cancelled, or that finds a kind of mark
/// missing, leaves no state for add_stroke() or refine(); a cancelled stroke or `refine` keeps its
/// marks. Later strokes may leave no mark on the object, and without a box the mask is then empty.
class Cutout {
 public:
  Cutout(const Device& device, Size size, const CutoutParameters& parameters = {});
  Cutout(Cutout&& other) noexcept;
  Cutout& operator=(Cutout&& other) noexcept;
  ~Cutout();

  /// Starts a new cut-out. It allocates device memory if the box has a new size.
  void run(Queue& queue, const Image<Rgb>& photo, const Hints& hints,
           const Image<std::uint8_t>& mask);
  /// These continue from the last mask, colour models and flow. The first adds one stroke, and the
  /// second replaces all the scribbles.
  void add_stroke(Queue& queue, const Stroke& stroke, const Image<std::uint8_t>& mask);
  void refine(Queue& queue, const Image<Mark>& scribbles, const Image<std::uint8_t>& mask);

  /// These upload and download too. The first call allocates the images for that.
  HostImage<std::uint8_t> run(Queue& queue, HostView<const Rgb> photo, const HostHints& hints);
  HostImage<std::uint8_t> add_stroke(Queue& queue, const Stroke& stroke);
  HostImage<std::uint8_t> refine(Queue& queue, HostView<const Mark> scribbles);

  /// `cancelled` is polled during every later call. If it returns true, the call throws Cancelled.
  void cancel_when(std::function<bool()> cancelled);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
