#include "cuda/objects.hpp"
#include "device_state.hpp"

namespace bifovea::cuda {

using detail::concat;

Memory::~Memory() {
  if (!owner_) return;
  // Launches that use the memory may still be queued, and CUDA does not promise to wait for them.
  owner_->release(&Driver::cuCtxSynchronize);
  owner_->release(&Driver::cuMemFree_v2, address_);
}

Address address_of(const detail::Region& region) {
  return static_cast<const Memory&>(region.allocation->memory()).address() + region.offset;
}

Card::Card(int handle, const DeviceInfo& described, const Compiler& compiler)
    : context_(std::make_shared<Context>(handle, described.id)), compiler_(compiler) {
  info = described;
  dialect = dialect_for(info.compute_capability);
}

std::unique_ptr<backend::Memory> Card::allocate(std::size_t bytes, detail::Placement placement) {
  if (placement == detail::Placement::mappable && info.unified_memory) {
    const std::shared_ptr<std::byte> pinned = allocate_pinned(bytes);
    return std::make_unique<Memory>(std::shared_ptr<std::byte>(
        pinned.get(), [pinned, context = context_](std::byte* /*memory*/) {
          context->release(&Driver::cuCtxSynchronize);
        }));
  }
  Address address = 0;
  const Result result = context_->attempt(&Driver::cuMemAlloc_v2, &address, bytes);
  if (result == error_out_of_memory) {
    throw DeviceError(concat("a buffer needs ", bytes, " bytes, but ", info.id, " (", info.name,
                             ") has ", *free_bytes(), " free"));
  }
  context_->check(result, "allocate memory");
  return std::make_unique<Memory>(address, context_);
}

std::shared_ptr<std::byte> Card::allocate_pinned(std::size_t bytes) {
  void* memory = nullptr;
  context_->call(concat("pin ", bytes, " bytes"), &Driver::cuMemAllocHost_v2, &memory, bytes);
  return std::static_pointer_cast<std::byte>(own(context_, memory, &Driver::cuMemFreeHost));
}

std::unique_ptr<backend::Memory> Card::part_of(backend::Memory& whole, std::size_t start,
                                               std::size_t /*bytes*/) {
  const auto& memory = static_cast<Memory&>(whole);
  if (const auto& shared = memory.shared())
    return std::make_unique<Memory>(std::shared_ptr<std::byte>(shared, shared.get() + start));
  return std::make_unique<Memory>(memory.address() + start, nullptr);
}

std::optional<std::size_t> Card::free_bytes() const {
  std::size_t free = 0;
  std::size_t total = 0;
  context_->call("read the free memory", &Driver::cuMemGetInfo_v2, &free, &total);
  return free;
}

std::unique_ptr<backend::Queue> Card::create_queue(Timing timing) {
  return std::make_unique<Stream>(context_, timing);
}

std::shared_ptr<backend::Module> Card::compile(const backend::Source& source) {
  return load_module(context_, compiler_.compile(source).cubin);
}

std::shared_ptr<backend::Module> Card::load(const backend::Source& /*source*/,
                                            const std::string& binary) {
  return load_module(context_, binary);
}

}  // namespace bifovea::cuda
