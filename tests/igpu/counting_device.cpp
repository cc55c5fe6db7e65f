#include "tests/igpu/counting_device.hpp"

#include "runtime/device_state.hpp"
#include "runtime/opencl/dialect.hpp"
#include "runtime/opencl/igpu_stand_in.hpp"
#include "runtime/opencl/objects.hpp"
#include "runtime/queues/launch_parts.hpp"

namespace bifovea::igpu {
namespace {

constexpr double sampled_instructions = 1e6;

/// A launch's arguments, with its buffers mapped.
class MappedArguments {
 public:
  MappedArguments(const backend::Queue& queue, std::span<const detail::Argument> arguments)
      : queue_(opencl::handle_of(queue)) {
    for (const detail::Argument& argument : arguments) {
      on_host.push_back({argument.allocation ? map(*argument.allocation) : std::span<std::byte>(),
                         argument.value});
    }
  }
  MappedArguments(const MappedArguments&) = delete;
  MappedArguments& operator=(const MappedArguments&) = delete;
  ~MappedArguments() {
    for (const auto& [buffer, bytes] : mapped_) queue_.enqueueUnmapMemObject(*buffer, bytes.data());
  }

  std::vector<HostArgument> on_host;

 private:
  std::span<std::byte> map(const detail::Allocation& allocation) {
    const cl::Buffer& buffer = static_cast<opencl::Memory&>(allocation.memory()).buffer;
    std::span<std::byte>& bytes = mapped_[&buffer];
    if (bytes.empty()) {
      const std::size_t size = buffer.getInfo<CL_MEM_SIZE>();
      void* first = queue_.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size);
      bytes = {static_cast<std::byte*>(first), size};
    }
    return bytes;
  }

  const cl::CommandQueue& queue_;
  std::map<const cl::Buffer*, std::span<std::byte>> mapped_;
};

class CountingQueue final : public backend::Queue {
 public:
  CountingQueue(std::unique_ptr<backend::Queue> real, Counter& counter)
      : real_(std::move(real)), counter_(counter) {}

  void launch(backend::Kernel& kernel, Grid grid,
              std::span<const detail::Argument> arguments) override {
    const Counter::Mode mode = counter_.mode;
    if (mode != Counter::off) {
      const backend::KernelInfo& info = kernel.info;
      const MachineKernel& code = counter_.compiler.kernel(*info.source, info.name);
      const MappedArguments mapped(*real_, arguments);
      counter_.launches.push_back(
          {info.source->name, info.name, &code,
           mode == Counter::whole
               ? run_whole(code, grid, info.group_size, mapped.on_host)
               : run_sample(code, grid, info.group_size, mapped.on_host, sampled_instructions),
           detail::parts_of(info, grid).size(), 1.0 * grid.x * grid.y * grid.z,
           1.0 * info.most_groups});
    }
    if (mode != Counter::whole) real_->launch(kernel, grid, arguments);
  }

  void transfer(const detail::HostRegion& host, const detail::Region& region,
                detail::Direction direction) override {
    real_->transfer(host, region, direction);
  }
  void copy(const detail::Region& from, const detail::Region& to) override {
    real_->copy(from, to);
  }
  std::shared_ptr<backend::Event> mark() override { return real_->mark(); }
  void wait_for(backend::Event& event) override { real_->wait_for(event); }
  void finish() override { real_->finish(); }
  std::byte* map(const detail::Region& region, detail::Direction direction) override {
    return real_->map(region, direction);
  }
  void unmap(const detail::Region& region, std::byte* mapped) override {
    real_->unmap(region, mapped);
  }

 private:
  std::unique_ptr<backend::Queue> real_;
  Counter& counter_;
};

class CountingDevice final : public backend::Device {
 public:
  CountingDevice(Counter& counter, const opencl::IgpuStandIn& stand_in, int compute_units)
      : real_(bifovea::Device::open("opencl")), counter_(counter) {
    info = stand_in.disguise(real_.info());
    info.compute_units = compute_units;
    dialect = opencl::dialect_for(info, !stand_in.plain());
  }

  std::unique_ptr<backend::Memory> allocate(std::size_t bytes,
                                            detail::Placement placement) override {
    return driver().allocate(bytes, placement);
  }
  std::shared_ptr<std::byte> allocate_pinned(std::size_t bytes) override {
    return driver().allocate_pinned(bytes);
  }
  std::unique_ptr<backend::Memory> part_of(backend::Memory& whole, std::size_t start,
                                           std::size_t bytes) override {
    return driver().part_of(whole, start, bytes);
  }
  std::unique_ptr<backend::Queue> create_queue(Timing timing) override {
    return std::make_unique<CountingQueue>(driver().create_queue(timing), counter_);
  }
  /// Every kernel gives the same results without sub-groups, in the same shape.
  std::shared_ptr<backend::Module> compile(const backend::Source& source) override {
    backend::Source plain = source;
    std::erase(plain.options, "-DINTEL_SUB_GROUPS");
    return real_.state().programs.get(driver(), plain)->module;
  }
  std::shared_ptr<backend::Module> load(const backend::Source& source,
                                        const std::string& /*binary*/) override {
    return compile(source);
  }

 private:
  [[nodiscard]] backend::Device& driver() const { return *real_.state().backend; }

  bifovea::Device real_;
  Counter& counter_;
};

}  // namespace

Device counting_device(Counter& counter, const std::string& dialect, int compute_units) {
  return detail::make_device(
      std::make_unique<CountingDevice>(counter, opencl::IgpuStandIn(dialect), compute_units), {},
      detail::DiskCache(std::nullopt));
}

}  // namespace bifovea::igpu
