#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include <bifovea/internal/device_access.hpp>

#include "backend.hpp"
#include "programs/disk_cache.hpp"

namespace bifovea::detail {

struct CompiledProgram {
  std::shared_ptr<backend::Module> module;
  signatures::Signatures signatures;
  std::shared_ptr<const backend::Source> source;
};

/// One device's programs: from memory, else from disk, else from the compiler.
class ProgramCache {
 public:
  explicit ProgramCache(DiskCache disk) : disk_(std::move(disk)) {}

  std::shared_ptr<const CompiledProgram> get(backend::Device& device,
                                             const backend::Source& source);

  /// See forget_programs().
  void start_over(ProgramOrigin origin);

 private:
  std::shared_ptr<backend::Module> build(backend::Device& device, const backend::Source& source,
                                         const std::string& key) const;

  DiskCache disk_;
  std::atomic<ProgramOrigin> origin_{ProgramOrigin::disk};
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const CompiledProgram>> programs_;
};

}  // namespace bifovea::detail
