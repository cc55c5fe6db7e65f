#pragma once

#include "runtime/backend.hpp"

namespace bifovea::test {

/// A back end that runs nothing, and notes what it was asked to compile and load.
class MockDevice final : public backend::Device {
 public:
  struct Log {
    std::vector<backend::Source> compiled;
    int loads = 0;
    bool refuse_binaries = false;
  };

  MockDevice(const DeviceInfo& described, const backend::Dialect& spoken, Log& log) : log_(log) {
    info = described;
    dialect = spoken;
  }

  /// The limits of a small Intel iGPU.
  static DeviceInfo integrated_gpu() {
    DeviceInfo gpu;
    gpu.id = "opencl:0";
    gpu.backend = "opencl";
    gpu.name = "Mock";
    gpu.driver = "1.0";
    gpu.kind = DeviceKind::gpu;
    gpu.compute_units = 24;
    gpu.max_group_size = 256;
    gpu.local_memory_bytes = std::size_t{32} << 10;
    gpu.memory_bytes = gpu.max_allocation_bytes = std::size_t{1} << 30;
    gpu.unified_memory = true;
    return gpu;
  }

  std::unique_ptr<backend::Memory> allocate(std::size_t /*bytes*/,
                                            detail::Placement /*placement*/) override {
    return std::make_unique<backend::Memory>();
  }
  std::unique_ptr<backend::Memory> part_of(backend::Memory& /*whole*/, std::size_t /*start*/,
                                           std::size_t /*bytes*/) override {
    return std::make_unique<backend::Memory>();
  }
  std::shared_ptr<std::byte> allocate_pinned(std::size_t bytes) override {
    const auto memory = std::make_shared<std::vector<std::byte>>(bytes);
    return {memory, memory->data()};
  }
  std::unique_ptr<backend::Queue> create_queue(Timing /*timing*/) override {
    return std::make_unique<Queue>();
  }
  std::shared_ptr<backend::Module> compile(const backend::Source& source) override {
    log_.compiled.push_back(source);
    return std::make_shared<Module>();
  }
  std::shared_ptr<backend::Module> load(const backend::Source& /*source*/,
                                        const std::string& binary) override {
    if (log_.refuse_binaries) throw DeviceError("the mock refuses this binary");
    if (binary != Module().binary()) throw std::logic_error("a damaged binary reached the driver");
    ++log_.loads;
    return std::make_shared<Module>();
  }

 private:
  /// Takes the tables that algorithms upload as they are built.
  struct Queue final : backend::Queue {
    void transfer(const detail::HostRegion& /*host*/, const detail::Region& /*region*/,
                  detail::Direction /*direction*/) override {}
    void finish() override {}
    void copy(const detail::Region& /*from*/, const detail::Region& /*to*/) override {}
    void launch(backend::Kernel& /*kernel*/, Grid /*grid*/,
                std::span<const detail::Argument> /*arguments*/) override {
      refuse();
    }
    std::shared_ptr<backend::Event> mark() override { refuse(); }
    void wait_for(backend::Event& /*event*/) override { refuse(); }
    [[noreturn]] static void refuse() { throw DeviceError("the mock runs nothing"); }
  };

  struct Module final : backend::Module {
    std::shared_ptr<backend::Kernel> kernel(const std::string& name) override {
      auto made = std::make_shared<backend::Kernel>();
      made->info = {name, 64, 0, std::nullopt};
      return made;
    }
    [[nodiscard]] std::string binary() const override { return "machine code"; }
  };

  Log& log_;
};

}  // namespace bifovea::test
