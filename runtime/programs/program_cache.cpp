#include "programs/program_cache.hpp"

namespace bifovea::detail {
namespace {

/// Past this many, programs that nothing uses are dropped; they come back from disk.
constexpr std::size_t programs_kept_in_memory = 128;

std::string cache_key(const DeviceInfo& device, const backend::Source& source) {
  std::string key = concat(device.backend, '\n', device.name, '\n', device.driver, '\n');
  for (const std::string& option : source.options) key += option + '\n';
  return key + source.text;
}

}  // namespace

std::shared_ptr<const CompiledProgram> ProgramCache::get(backend::Device& device,
                                                         const backend::Source& source) {
  const std::string key = cache_key(device.info, source);
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = programs_.find(key); found != programs_.end()) return found->second;
  }
  // Outside the lock, so that one thread's compile does not hold up another's cache hit.
  auto program = std::make_shared<const CompiledProgram>(CompiledProgram{
      build(device, source, key), signatures::read_signatures(source.text, source.options),
      std::make_shared<const backend::Source>(source)});

  const std::lock_guard lock(mutex_);
  if (programs_.size() >= programs_kept_in_memory) {
    std::erase_if(programs_, [](const auto& entry) { return entry.second.use_count() == 1; });
  }
  return programs_.emplace(key, std::move(program)).first->second;
}

void ProgramCache::start_over(ProgramOrigin origin) {
  const std::lock_guard lock(mutex_);
  programs_.clear();
  origin_ = origin;
}

std::shared_ptr<backend::Module> ProgramCache::build(backend::Device& device,
                                                     const backend::Source& source,
                                                     const std::string& key) const {
  if (const auto binary = origin_ == ProgramOrigin::disk ? disk_.load(key) : std::nullopt) {
    try {
      return device.load(source, *binary);
    } catch (const DeviceError&) {
      // The driver has changed without saying so in its version. Compile again.
    }
  }
  auto module = device.compile(source);
  disk_.store(key, module->binary());
  return module;
}

}  // namespace bifovea::detail
