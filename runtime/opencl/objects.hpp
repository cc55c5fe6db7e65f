// The OpenCL side of the seam.
#pragma once

#include <mutex>

#include "backend.hpp"
#include "memory/page_claims.hpp"
#include "opencl/api.hpp"

namespace bifovea::opencl {

struct Memory final : backend::Memory {
  explicit Memory(cl::Buffer created) : buffer(std::move(created)) {}
  detail::PageClaims::Claim stand_in_loan;
  Held<cl::Buffer> buffer;
};

struct Kernel final : backend::Kernel {
  explicit Kernel(cl::Kernel created) : kernel(std::move(created)) {}
  Held<cl::Kernel> kernel;
  std::mutex arguments_mutex;  ///< A kernel holds its arguments until it is enqueued.
};

class Context final : public backend::Device {
 public:
  Context(cl::Context context, cl::Device device, const DeviceInfo& described);

  [[nodiscard]] const cl::Context& context() const { return context_; }
  [[nodiscard]] const cl::Device& device() const { return device_; }

  std::unique_ptr<backend::Memory> allocate(std::size_t bytes,
                                            detail::Placement placement) override;
  std::shared_ptr<std::byte> allocate_pinned(std::size_t bytes) override;
  std::unique_ptr<backend::Memory> part_of(backend::Memory& whole, std::size_t start,
                                           std::size_t bytes) override;
  std::unique_ptr<backend::Memory> borrow_pages(std::byte* first, std::size_t bytes) override;
  std::unique_ptr<backend::Queue> create_queue(Timing timing) override;
  std::shared_ptr<backend::Module> compile(const backend::Source& source) override;
  std::shared_ptr<backend::Module> load(const backend::Source& source,
                                        const std::string& binary) override;

 private:
  cl::Buffer create_buffer(cl_mem_flags flags, std::size_t bytes);
  cl::CommandQueue create_command_queue(Timing timing);
  const cl::CommandQueue& mapping_queue();

  Held<cl::Context> context_;
  Held<cl::Device> device_;
  bool stands_in_;
  bool takes_host_memory_;  ///< Whatever a stand-in is made to report.
  std::once_flag mapping_queue_made_;
  std::optional<Held<cl::CommandQueue>> mapping_queue_;
};

/// Builds a program that was created from source or from a binary.
std::shared_ptr<backend::Module> build_module(cl::Program program, const Context& context,
                                              const backend::Source& source);

std::unique_ptr<backend::Queue> adopt_queue(cl::CommandQueue queue, const std::string& device_id);
const cl::CommandQueue& handle_of(const backend::Queue& queue);

/// The device as find_opencl_devices() lists it.
DeviceInfo describe(const cl::Device& device);

backend::Dialect dialect_of(const cl::Device& device, const DeviceInfo& described);

}  // namespace bifovea::opencl
