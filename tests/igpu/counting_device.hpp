// A device that gets an Intel iGPU's kernels and shapes, and counts what each launch would execute
// there. Its memory is that of an OpenCL driver for the CPU.
#pragma once

#include "tests/igpu/launch.hpp"

namespace bifovea::igpu {

struct CountedLaunch {
  std::string program;
  std::string name;
  const MachineKernel* kernel;
  Counts counts;
  std::size_t parts;  ///< In which the launch runs.
  double groups, most_groups;
};

struct Counter {
  enum Mode {
    off,       ///< The CPU's driver runs each launch.
    sampling,  ///< It still does, after a sample of the groups has been interpreted.
    whole      ///< Every group is interpreted, and the results are those of Intel's machine code.
  };

  Compiler compiler;
  Mode mode = off;
  std::vector<CountedLaunch> launches = {};
};

/// `dialect` is a value of BIFOVEA_AS_IGPU.
Device counting_device(Counter& counter, const std::string& dialect, int compute_units);

}  // namespace bifovea::igpu
