#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/machine.hpp>

#include "opencl/igpu_stand_in.hpp"
#include "opencl/objects.hpp"

namespace bifovea::opencl {
namespace {

/// A CPU's driver compiles a kernel and starts its threads at the first launch, and aborts if it
/// cannot. This much is left for that.
constexpr std::size_t bytes_for_the_driver = std::size_t{128} << 20;

}  // namespace

Context::Context(cl::Context context, cl::Device device, const DeviceInfo& described)
    : context_(std::move(context)),
      device_(std::move(device)),
      stands_in_(IgpuStandIn::from_environment().has_value()),
      takes_host_memory_((device_.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0) {
  info = described;
  dialect = dialect_of(device_, info);
  system::watch_for_exit();
}

cl::Buffer Context::create_buffer(cl_mem_flags flags, std::size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl::Buffer buffer(context_, CL_MEM_READ_WRITE | flags, bytes, nullptr, &status);
  if (status != CL_SUCCESS) check(status, info.id, detail::concat("allocate ", bytes, " bytes"));
  return buffer;
}

cl::CommandQueue Context::create_command_queue(Timing timing) {
  cl_int status = CL_SUCCESS;
  cl::CommandQueue queue(context_, device_, timing == Timing::on ? CL_QUEUE_PROFILING_ENABLE : 0,
                         &status);
  check(status, info.id, "create a queue");
  return queue;
}

const cl::CommandQueue& Context::mapping_queue() {
  std::call_once(mapping_queue_made_,
                 [&] { mapping_queue_.emplace(create_command_queue(Timing::off)); });
  return *mapping_queue_;
}

std::unique_ptr<backend::Memory> Context::allocate(std::size_t bytes, detail::Placement placement) {
  if (const auto left = takes_host_memory_ ? system::memory_left() : std::nullopt;
      left && bytes + bytes_for_the_driver > *left) {
    throw DeviceError(detail::concat("a buffer on ", info.id, " (", info.name, ") needs ", bytes,
                                     " bytes and the driver ", bytes_for_the_driver,
                                     ", but the limit on this process's memory leaves ", *left));
  }
  // Without the flag PoCL allocates at the first launch, where it can only abort.
  const bool in_host_memory =
      takes_host_memory_ || (placement == detail::Placement::mappable && info.unified_memory);
  return std::make_unique<Memory>(create_buffer(in_host_memory ? CL_MEM_ALLOC_HOST_PTR : 0, bytes));
}

std::unique_ptr<backend::Memory> Context::borrow_pages(std::byte* first, std::size_t bytes) {
  auto loan = stands_in_ ? IgpuStandIn::admit_loan(first, bytes) : nullptr;
  cl_int status = CL_SUCCESS;
  cl::Buffer buffer(context_, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, bytes, first, &status);
  if (status != CL_SUCCESS) return nullptr;
  auto memory = std::make_unique<Memory>(std::move(buffer));
  memory->stand_in_loan = std::move(loan);
  return memory;
}

std::unique_ptr<backend::Memory> Context::part_of(backend::Memory& whole, std::size_t start,
                                                  std::size_t bytes) {
  const cl_buffer_region range{start, bytes};
  cl_int status = CL_SUCCESS;
  cl::Buffer part = static_cast<Memory&>(whole).buffer.createSubBuffer(
      0, CL_BUFFER_CREATE_TYPE_REGION, &range, &status);
  check(status, info.id, "divide a buffer");
  return std::make_unique<Memory>(std::move(part));
}

std::shared_ptr<std::byte> Context::allocate_pinned(std::size_t bytes) {
  // There is no bus to cross, and plain pages, unlike a mapping, can be lent to kernels.
  if (info.unified_memory && bytes <= info.max_allocation_bytes) {
    const std::align_val_t page{system::page_bytes()};
    void* pages = ::operator new(detail::round_up(bytes, system::page_bytes()), page, std::nothrow);
    if (pages == nullptr) {
      check(CL_OUT_OF_HOST_MEMORY, info.id, detail::concat("pin ", bytes, " bytes"));
    }
    return {static_cast<std::byte*>(pages),
            [page](std::byte* memory) { ::operator delete(memory, page); }};
  }

  // OpenCL has no call for pinned memory, but drivers pin a host buffer while it is mapped.
  const Held<cl::Buffer> buffer(create_buffer(CL_MEM_ALLOC_HOST_PTR, bytes));
  const Held<cl::CommandQueue> queue(mapping_queue());
  cl_int status = CL_SUCCESS;
  void* mapped = queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes,
                                        nullptr, nullptr, &status);
  check(status, info.id, detail::concat("pin ", bytes, " bytes"));
  return {static_cast<std::byte*>(mapped), [buffer, queue](std::byte* memory) {
            if (system::exiting()) return;
            queue.enqueueUnmapMemObject(buffer, memory);
            queue.finish();
          }};
}

std::unique_ptr<backend::Queue> Context::create_queue(Timing timing) {
  return adopt_queue(create_command_queue(timing), info.id);
}

std::shared_ptr<backend::Module> Context::compile(const backend::Source& source) {
  cl_int status = CL_SUCCESS;
  cl::Program program(context_, source.text, false, &status);
  check(status, info.id, "create a program");
  return build_module(std::move(program), *this, source);
}

std::shared_ptr<backend::Module> Context::load(const backend::Source& source,
                                               const std::string& binary) {
  cl_int status = CL_SUCCESS;
  const cl::Program::Binaries binaries{{binary.begin(), binary.end()}};
  cl::Program program(context_, {device_}, binaries, nullptr, &status);
  check(status, info.id, "load a program");
  return build_module(std::move(program), *this, source);
}

}  // namespace bifovea::opencl
