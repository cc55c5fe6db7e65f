// The CUDA side of the seam.
#pragma once

#include "backend.hpp"
#include "cuda/compiler.hpp"
#include "cuda/context.hpp"

namespace bifovea::cuda {

class Memory final : public backend::Memory {
 public:
  /// With no `owner`, the memory is the caller's and is not freed.
  Memory(Address address, ContextPointer owner) : address_(address), owner_(std::move(owner)) {}
  /// Pinned memory, which the host and the GPU reach at one address.
  explicit Memory(std::shared_ptr<std::byte> shared)
      : address_(reinterpret_cast<Address>(shared.get())), shared_(std::move(shared)) {}
  ~Memory() override;

  [[nodiscard]] Address address() const { return address_; }
  /// Null unless the host can reach it.
  [[nodiscard]] const std::shared_ptr<std::byte>& shared() const { return shared_; }

 private:
  Address address_;
  ContextPointer owner_;
  std::shared_ptr<std::byte> shared_;
};

Address address_of(const detail::Region& region);

struct Kernel final : backend::Kernel {
  std::shared_ptr<CUmod_st> module;
  CUfunc_st* function = nullptr;
};

std::shared_ptr<backend::Module> load_module(const ContextPointer& context, std::string cubin);

class Stream final : public backend::Queue {
 public:
  Stream(ContextPointer context, Timing timing);
  Stream(ContextPointer context, CUstream_st* borrowed, Timing timing);
  ~Stream() override;

  [[nodiscard]] CUstream_st* handle() const { return stream_; }
  /// Returns the stream that it used until now.
  CUstream_st* switch_to(CUstream_st* other) { return std::exchange(stream_, other); }

  void transfer(const detail::HostRegion& host, const detail::Region& region,
                detail::Direction direction) override;
  void copy(const detail::Region& from, const detail::Region& to) override;
  void launch(backend::Kernel& kernel, Grid grid,
              std::span<const detail::Argument> arguments) override;
  std::shared_ptr<backend::Event> mark() override;
  void wait_for(backend::Event& event) override;
  void finish() override;
  std::byte* map(const detail::Region& region, detail::Direction direction) override;
  void unmap(const detail::Region& /*region*/, std::byte* /*mapped*/) override {}
  std::unique_ptr<backend::Graph> build_graph(std::span<const backend::Launch> launches) override;
  void update_graph(backend::Graph& graph, std::size_t index,
                    const backend::Launch& launch) override;
  void launch_graph(backend::Graph& graph) override;

 private:
  void copy_rows(const Copy2D& copy);
  /// As the driver takes them, until the next call.
  void** point_at(std::span<const detail::Argument> arguments);
  KernelNode node_for(const backend::Launch& launch);

  ContextPointer context_;
  Timing timing_;
  std::shared_ptr<CUstream_st> owned_;
  CUstream_st* home_;
  CUstream_st* stream_;  ///< Another than `home_` during a Diversion.
  std::shared_ptr<backend::Event> last_diverted_;
  // Kept between launches so that a launch allocates nothing.
  std::vector<Address> addresses_;
  std::vector<void*> parameters_;
  // Each is marked again once nobody else holds it: making an event costs as much as marking it.
  std::array<std::shared_ptr<backend::Event>, 2> recent_events_;
};

class Card final : public backend::Device {
 public:
  Card(int handle, const DeviceInfo& described, const Compiler& compiler);

  [[nodiscard]] const ContextPointer& context() const { return context_; }

  std::unique_ptr<backend::Memory> allocate(std::size_t bytes,
                                            detail::Placement placement) override;
  std::shared_ptr<std::byte> allocate_pinned(std::size_t bytes) override;
  std::unique_ptr<backend::Memory> part_of(backend::Memory& whole, std::size_t start,
                                           std::size_t bytes) override;
  [[nodiscard]] std::optional<std::size_t> free_bytes() const override;
  std::unique_ptr<backend::Queue> create_queue(Timing timing) override;
  std::shared_ptr<backend::Module> compile(const backend::Source& source) override;
  std::shared_ptr<backend::Module> load(const backend::Source& source,
                                        const std::string& binary) override;

 private:
  ContextPointer context_;
  Compiler compiler_;
};

}  // namespace bifovea::cuda
