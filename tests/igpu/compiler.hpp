// Kernels as Intel's offline compiler makes them for one GPU.
#pragma once

#include <filesystem>
#include <map>

#include "runtime/backend.hpp"
#include "tests/igpu/instruction.hpp"

namespace bifovea::igpu {

/// What the driver puts at one place among a thread's first registers.
struct Payload {
  std::string what;  ///< The `arg_type` of the binary's metadata.
  int offset = 0, bytes = 0;
  int argument = 0, offset_in_argument = 0;
};

struct MachineKernel {
  std::vector<Instruction> instructions;
  int register_bytes = 32;
  int simd_width = 0;
  int local_bytes = 0;
  int id_bytes = 0;  ///< Of the items' ids, which lie between the first register and the payloads.
  int inline_bytes = 0;  ///< So many of the payloads' first bytes have a register to themselves.
  std::vector<Payload> payloads;
  std::map<int, int> surfaces;  ///< The argument at each index of the binding table.
  std::string constants;
  std::filesystem::path assembly;
};

class Compiler {
 public:
  /// Each program's assembly is kept below `folder`, and found there the next time.
  Compiler(std::string ocloc, std::string target, std::filesystem::path folder)
      : ocloc_(std::move(ocloc)), target_(std::move(target)), folder_(std::move(folder)) {}

  const MachineKernel& kernel(const backend::Source& source, const std::string& name);

 private:
  std::string ocloc_;
  std::string target_;
  std::filesystem::path folder_;
  std::map<std::pair<const backend::Source*, std::string>, MachineKernel> kernels_;
};

}  // namespace bifovea::igpu
