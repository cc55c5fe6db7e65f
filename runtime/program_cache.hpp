#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "runtime/backend.hpp"
#include "runtime/disk_cache.hpp"

namespace bifovea::detail {

struct CompiledProgram {
  std::shared_ptr<backend::Module> module;
  signatures::Signatures signatures;
};

/// One device's programs: from memory, else from disk, else from the compiler.
class ProgramCache {
 public:
  explicit ProgramCache(DiskCache disk) : disk_(std::move(disk)) {}

  std::shared_ptr<const CompiledProgram> get(backend::Device& device,
                                             const backend::Source& source);

  enum class Origin { disk, compiler };

  /// Forgets what is in memory, so that a start can be timed. With Origin::compiler the disk is
  /// still written, but not read, until the next call.
  void start_over(Origin origin);

 private:
  std::shared_ptr<backend::Module> build(backend::Device& device, const backend::Source& source,
                                         const std::string& key) const;

  DiskCache disk_;
  std::atomic<Origin> origin_{Origin::disk};
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const CompiledProgram>> programs_;
};

}  // namespace bifovea::detail
