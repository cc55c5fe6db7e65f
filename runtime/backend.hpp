// The seam between the runtime and its back ends. The front end has checked every argument
// before it calls through here; a back end only talks to its driver, and throws DeviceError.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <bifovea/runtime.hpp>

#include "signatures/signature.hpp"

namespace bifovea::backend {

/// Back-end objects own driver handles, so they are held by pointer and never copied.
class Resource {
 public:
  Resource() = default;
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  virtual ~Resource() = default;
};

class Memory : public Resource {};

struct Source;

struct KernelInfo {
  std::string name;
  int group_size = 0;
  std::size_t local_memory_bytes = 0;
  /// For each parameter its size, or 0 where only the driver can check that. Absent if unknown.
  std::optional<std::vector<std::size_t>> parameter_bytes;
  /// The front end's, from the source. Empty if unknown.
  signatures::Signature signature = {};
  /// The front end's too.
  std::shared_ptr<const Source> source = nullptr;
  /// In one part of a launch, or 0 for any number. launch_parts.hpp sets and reads both.
  int most_groups = 0;
  bool needs_whole_rows = false;
};

class Kernel : public Resource {
 public:
  KernelInfo info;
};

class Module : public Resource {
 public:
  [[nodiscard]] virtual std::shared_ptr<Kernel> kernel(const std::string& name) = 0;
  [[nodiscard]] virtual std::string binary() const = 0;
};

class Event : public Resource {
 public:
  virtual void wait() = 0;
  [[nodiscard]] virtual bool passed() = 0;
  [[nodiscard]] virtual double milliseconds_since(Event& earlier) = 0;
};

struct Launch {
  std::shared_ptr<Kernel> kernel;
  Grid grid;
  std::vector<detail::Argument> arguments;
};

/// Waits for one launch, and gives the milliseconds that it took on the device.
using LaunchTime = std::function<double()>;

/// A run of launches in a form that the driver starts with one call.
class Graph : public Resource {};

/// Nothing here blocks but map(), finish() and the destructor.
class Queue : public Resource {
 public:
  /// The front end's: a failure that came where nothing could be thrown.
  std::exception_ptr unreported;

  virtual void transfer(const detail::HostRegion& host, const detail::Region& region,
                        detail::Direction direction) = 0;
  virtual void copy(const detail::Region& from, const detail::Region& to) = 0;
  virtual void launch(Kernel& kernel, Grid grid, std::span<const detail::Argument> arguments) = 0;
  [[nodiscard]] virtual std::shared_ptr<Event> mark() = 0;
  virtual void wait_for(Event& event) = 0;
  virtual void finish() = 0;

  /// Only for queues with Timing::on. By default, a launch between two marks.
  [[nodiscard]] virtual LaunchTime launch_timed(Kernel& kernel, Grid grid,
                                                std::span<const detail::Argument> arguments);

  /// Only for devices with unified memory.
  [[nodiscard]] virtual std::byte* map(const detail::Region& region, detail::Direction direction);
  virtual void unmap(const detail::Region& region, std::byte* mapped);

  /// Null where the driver has no graphs: the front end then replays the launches one by one.
  [[nodiscard]] virtual std::unique_ptr<Graph> build_graph(std::span<const Launch> launches);
  /// Gives a launch other arguments, from the next launch_graph() on.
  virtual void update_graph(Graph& graph, std::size_t index, const Launch& launch);
  virtual void launch_graph(Graph& graph);
};

/// A whole translation unit, and the options to compile it with.
struct Source {
  std::string name;
  std::string text;
  std::vector<std::string> options;
};

enum class Language { opencl_c, cuda };

/// What a back end puts before every source, and the options that it always passes.
struct Dialect {
  Language language = Language::opencl_c;
  std::string prelude_file;
  std::vector<std::string> options;
};

class Device : public Resource {
 public:
  DeviceInfo info;
  Dialect dialect;

  [[nodiscard]] virtual std::unique_ptr<Memory> allocate(std::size_t bytes,
                                                         detail::Placement placement) = 0;
  [[nodiscard]] virtual std::shared_ptr<std::byte> allocate_pinned(std::size_t bytes) = 0;
  /// Host memory for kernels to read in place. Null if the driver will not have it.
  [[nodiscard]] virtual std::unique_ptr<Memory> borrow_pages(std::byte* /*first*/,
                                                             std::size_t /*bytes*/) {
    return nullptr;
  }
  /// A view of `whole`, which outlives it. `start` is a whole number of pages. Null if there is
  /// none to be had.
  [[nodiscard]] virtual std::unique_ptr<Memory> part_of(Memory& /*whole*/, std::size_t /*start*/,
                                                        std::size_t /*bytes*/) {
    return nullptr;
  }
  [[nodiscard]] virtual std::optional<std::size_t> free_bytes() const { return std::nullopt; }
  [[nodiscard]] virtual std::unique_ptr<Queue> create_queue(Timing timing) = 0;
  [[nodiscard]] virtual std::shared_ptr<Module> compile(const Source& source) = 0;
  [[nodiscard]] virtual std::shared_ptr<Module> load(const Source& source,
                                                     const std::string& binary) = 0;
};

/// A device that was found and is not open yet.
struct Candidate {
  DeviceInfo info;
  std::function<std::unique_ptr<Device>()> open;
};

/// Of NVIDIA's and AMD's compute units.
inline constexpr int items_per_multiprocessor = 1024;

/// Fills in what an NVIDIA card can do under either back end.
void describe_nvidia(DeviceInfo& info, int capability_major, int capability_minor);

/// Each throws a DeviceError with the reason when it finds no device.
std::vector<Candidate> find_cuda_devices();
std::vector<Candidate> find_opencl_devices();

}  // namespace bifovea::backend
