// NVRTC, loaded on demand. It needs no GPU and no driver.
// tests/audit/cuda_declarations.cpp checks these declarations against nvrtc.h.
#pragma once

#include <cstddef>
#include <string>

#include "backend.hpp"
#include "cuda/driver.hpp"

namespace bifovea::cuda {

// clang-format off
#define BIFOVEA_NVRTC_CALLS(CALL)                                                                \
  CALL(nvrtcVersion, int(int*, int*))                                                            \
  CALL(nvrtcGetErrorString, const char*(int))                                                    \
  CALL(nvrtcGetNumSupportedArchs, int(int*))                                                     \
  CALL(nvrtcGetSupportedArchs, int(int*))                                                        \
  CALL(nvrtcCreateProgram, int(void**, const char*, const char*, int, const char* const*,        \
                               const char* const*))                                              \
  CALL(nvrtcDestroyProgram, int(void**))                                                         \
  CALL(nvrtcCompileProgram, int(void*, int, const char* const*))                                 \
  CALL(nvrtcGetProgramLogSize, int(void*, std::size_t*))                                         \
  CALL(nvrtcGetProgramLog, int(void*, char*))                                                    \
  CALL(nvrtcGetCUBINSize, int(void*, std::size_t*))                                              \
  CALL(nvrtcGetCUBIN, int(void*, char*))
// clang-format on

class Compiler {
 public:
  struct Output {
    std::string cubin;
    std::string log;
  };

  /// The newest NVRTC that knows the card and is no newer than `newest_major`, since a driver
  /// loads cubins of its own major version or older. BIFOVEA_NVRTC names one library to use.
  /// Throws a DeviceError that says what to install.
  static Compiler find(int compute_capability, int newest_major);

  [[nodiscard]] std::string version() const;

  /// Throws a DeviceError with the compiler's messages.
  [[nodiscard]] Output compile(const backend::Source& source) const;

 private:
  explicit Compiler(const std::string& library_name);
  [[nodiscard]] bool supports(int compute_capability) const;
  void check(int result) const;

#define BIFOVEA_DECLARE(name, signature) Entry<signature> name = nullptr;
  BIFOVEA_NVRTC_CALLS(BIFOVEA_DECLARE)
#undef BIFOVEA_DECLARE
  int major_ = 0;
  int minor_ = 0;
};

backend::Dialect dialect_for(int compute_capability);

}  // namespace bifovea::cuda
