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
/// The bits are those of the steps run one by one. It owns its scratch memory, so runs on different
/// queues or threads wait for one another.
class Pipeline {
 public:
  using Arrays = std::vector<DeviceArray>;
  /// The function that is traced. Its queue is recording, and its arrays are placeholders for the
  /// inputs. It may launch kernels and copy on the device, but not wait, upload or download.
  using Steps = std::function<Arrays(Queue&, const Arrays& inputs)>;

  explicit Pipeline(Steps steps);
  Pipeline(Pipeline&& other) noexcept;
  Pipeline& operator=(Pipeline&& other) noexcept;
  ~Pipeline();

  /// Enqueues the work, and returns new arrays at once. Usually this replays a trace. The steps are
  /// called again if the inputs' shapes or pitches are not among the last 16 seen, if the queue is
  /// recording, or if an input is an array that the steps have captured and write to.
  Arrays run(Queue& queue, const Arrays& inputs);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
