// Runs a launch of Intel's machine code on the host, and counts what it does.
#pragma once

#include "tests/igpu/compiler.hpp"
#include "tests/igpu/memory.hpp"

namespace bifovea::igpu {

/// A buffer, or the bytes of a value.
struct HostArgument {
  std::span<std::byte> buffer;
  std::span<const std::byte> value;
};

/// Of a whole launch. Each counts once for a thread, whatever its width.
struct Counts {
  double threads = 0;
  double instructions = 0;
  double passes = 0;
  Traffic traffic;
  double bytes = 0;
  double longest_thread = 0;  ///< In instructions.
  std::vector<double> trips;  ///< For each instruction.
};

/// Runs every group, and leaves its results.
Counts run_whole(const MachineKernel& kernel, Grid grid, int group_size,
                 std::span<const HostArgument> arguments);

/// Runs groups from all over the grid until they have taken `instructions`, undoes what they wrote,
/// and scales the counts up.
Counts run_sample(const MachineKernel& kernel, Grid grid, int group_size,
                  std::span<const HostArgument> arguments, double instructions);

}  // namespace bifovea::igpu
