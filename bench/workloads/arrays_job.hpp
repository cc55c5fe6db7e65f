// A workload of a solver that turns several arrays into one.
#pragma once

#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

using HostArrays = std::vector<HostArray>;

/// A solver that is built. It returns once `result` is enqueued.
using ArraySolve =
    std::function<void(Queue&, const std::vector<DeviceArray>& inputs, const DeviceArray& result)>;

/// The solver may be one that cannot be copied.
template <class Solver, class Run>
ArraySolve solving_with(Solver solver, const Run& run) {
  return [run, held = std::make_shared<Solver>(std::move(solver))](
             Queue& queue, const std::vector<DeviceArray>& inputs, const DeviceArray& result) {
    run(*held, queue, inputs, result);
  };
}

/// `reference` may be empty.
Job arrays_job(HostArrays inputs, const ArrayShape& result,
               const std::function<ArraySolve(const Device&)>& build,
               const std::function<HostArray(const HostArrays&)>& reference = {});

/// The smallest size of each such algorithm, from which the others' times are foreseen.
inline const std::vector<Size> small_size{{64, 48}};

template <class Element, class Value>
HostArray volume_of(Size size, int depth, const Value& value) {
  HostArray volume({pixel_type_of<Element>(), size, depth});
  for (int z = 0; z < depth; ++z) {
    const HostView<Element> slice = volume.view<Element>(z);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) slice(x, y) = static_cast<Element>(value(x, y, z));
    }
  }
  return volume;
}

}  // namespace bifovea::bench
