#pragma once

#include <bifovea/batch.hpp>

namespace bifovea::detail {

/// Runs the members of a batch in the launches of one. Each is an ordinary object for a single
/// image, with memory of its own. docs/internals/framework.md explains.
class SideBySide {
 public:
  /// Enqueues one member's launches on its image of each batch. It is recorded once for each layout
  /// of those, and so may not wait or transfer.
  using Work = std::function<void(Queue&, std::size_t member, std::span<const DeviceArray> images)>;

  SideBySide();
  SideBySide(SideBySide&& other) noexcept;
  SideBySide& operator=(SideBySide&& other) noexcept;
  ~SideBySide();

  /// Member i gets the images at position `first` + i. The batches are packed, and `work` is the
  /// same at each call.
  void run(Queue& queue, std::span<const Batch> batches, std::size_t first, std::size_t count,
           const Work& work);

  /// For when the members, or the buffers that they launch with, have changed.
  void forget();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Throws a ParameterError unless they have as many images as each other.
void require_same_length(std::span<const Batch> batches);

/// Checks a run's batches, and calls `run` with the inputs and then the results, all packed.
void with_packed(Queue& queue, const std::vector<Batch>& inputs, const std::vector<Batch>& results,
                 const std::function<void(std::span<const Batch>)>& run);

}  // namespace bifovea::detail
