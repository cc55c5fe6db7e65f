// A chain of steps, traced once and then replayed as one submission. docs/guide/pipelines.md shows
// how.
//
//     Pipeline clean([&](Queue& queue, const Pipeline::Arrays& in) -> Pipeline::Arrays {
//       return {opening(queue, changed.run(queue, {{"a", in[0]}, {"b", in[1]}, {"t", 20}}))};
//     });
//     DeviceArray mask = clean.run(queue, {frame, background})[0];
#pragma once

#include <bifovea/queue.hpp>

namespace bifovea {

/// Neighbouring PerPixel steps become one kernel, and steps share scratch memory where they can.
/// The bits are those of the steps run one by one. It owns its scratch memory, so its runs take
/// turns.
class Pipeline {
 public:
  using Arrays = std::vector<DeviceArray>;
  /// It gets a queue that is recording, and arrays that only stand for the inputs. It may launch
  /// and copy, but not wait or transfer.
  using Steps = std::function<Arrays(Queue&, const Arrays& inputs)>;

  explicit Pipeline(Steps steps);
  Pipeline(Pipeline&& other) noexcept;
  Pipeline& operator=(Pipeline&& other) noexcept;
  ~Pipeline();

  /// Enqueues the work, and returns new arrays at once. It calls the steps only for inputs whose
  /// shapes or pitches are not among the last 16, if the queue is recording, or if an input is an
  /// array that they also hold and write.
  Arrays run(Queue& queue, const Arrays& inputs);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
