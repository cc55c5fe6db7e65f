#include <bifovea/platform/environment.hpp>

#include "device_state.hpp"
#include "opencl/igpu_stand_in.hpp"
#include "opencl/objects.hpp"
#include "queues/launch_parts.hpp"

namespace bifovea::opencl {
namespace {

using detail::Direction;
using detail::Region;
using Triple = cl::array<cl::size_type, 3>;

const cl::Buffer& buffer_of(const detail::Allocation& allocation) {
  return static_cast<const Memory&>(allocation.memory()).buffer;
}

Triple origin_of(const Region& region) {
  return {region.offset % region.pitch, region.offset / region.pitch, 0};
}

Triple extent_of(const Region& region) {
  return {region.row_bytes, region.rows, 1};
}

bool contiguous(const Region& region, std::size_t other_pitch) {
  return region.rows == 1 || (region.pitch == region.row_bytes && other_pitch == region.row_bytes);
}

class Event final : public backend::Event {
 public:
  Event(cl::Event event, std::string device_id)
      : event_(std::move(event)), device_id_(std::move(device_id)) {}

  [[nodiscard]] const cl::Event& handle() const { return event_; }

  void wait() override { check(event_.wait(), device_id_, "complete the queued work"); }

  bool passed() override {
    return event_.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE;
  }

  double milliseconds_since(backend::Event& earlier) override {
    return static_cast<double>(nanoseconds() - static_cast<Event&>(earlier).nanoseconds()) * 1e-6;
  }

  [[nodiscard]] double milliseconds_running() const {
    return static_cast<double>(nanoseconds() - nanoseconds(CL_PROFILING_COMMAND_START)) * 1e-6;
  }

 private:
  [[nodiscard]] std::int64_t nanoseconds(cl_profiling_info when = CL_PROFILING_COMMAND_END) const {
    cl_ulong time = 0;
    check(event_.getProfilingInfo(when, &time), device_id_, "time an event");
    return static_cast<std::int64_t>(time);
  }

  Held<cl::Event> event_;
  std::string device_id_;
};

class CommandQueue final : public backend::Queue {
 public:
  CommandQueue(cl::CommandQueue queue, std::string device_id)
      : queue_(std::move(queue)), device_id_(std::move(device_id)) {}

  [[nodiscard]] const cl::CommandQueue& handle() const { return queue_; }

  ~CommandQueue() override {
    if (!system::exiting()) queue_.finish();
  }

  void transfer(const detail::HostRegion& host, const Region& region,
                Direction direction) override {
    IgpuStandIn::admit_transfer(host.data, detail::span_bytes(host));
    const cl::Buffer& buffer = buffer_of(*region.allocation);
    const bool up = direction == Direction::to_device;
    cl_int status = CL_SUCCESS;
    if (contiguous(region, host.pitch)) {
      const std::size_t bytes = detail::span_bytes(region);
      status = up ? queue_.enqueueWriteBuffer(buffer, CL_FALSE, region.offset, bytes, host.data)
                  : queue_.enqueueReadBuffer(buffer, CL_FALSE, region.offset, bytes, host.data);
    } else if (up) {
      status = queue_.enqueueWriteBufferRect(buffer, CL_FALSE, origin_of(region), Triple{},
                                             extent_of(region), region.pitch, 0, host.pitch, 0,
                                             host.data);
    } else {
      status = queue_.enqueueReadBufferRect(buffer, CL_FALSE, origin_of(region), Triple{},
                                            extent_of(region), region.pitch, 0, host.pitch, 0,
                                            host.data);
    }
    check(status, device_id_, up ? "upload" : "download");
  }

  void copy(const Region& from, const Region& to) override {
    const cl::Buffer& source = buffer_of(*from.allocation);
    const cl::Buffer& target = buffer_of(*to.allocation);
    check(contiguous(from, to.pitch)
              ? queue_.enqueueCopyBuffer(source, target, from.offset, to.offset,
                                         detail::span_bytes(from))
              : queue_.enqueueCopyBufferRect(source, target, origin_of(from), origin_of(to),
                                             extent_of(from), from.pitch, 0, to.pitch, 0),
          device_id_, "copy");
  }

  void launch(backend::Kernel& kernel, Grid grid,
              std::span<const detail::Argument> arguments) override {
    enqueue(kernel, grid, arguments, nullptr);
  }

  backend::LaunchTime launch_timed(backend::Kernel& kernel, Grid grid,
                                   std::span<const detail::Argument> arguments) override {
    if (detail::parts_of(kernel.info, grid).size() > 1)
      return backend::Queue::launch_timed(kernel, grid, arguments);
    cl::Event launched;
    enqueue(kernel, grid, arguments, &launched);
    return [event = std::make_shared<Event>(std::move(launched), device_id_)] {
      event->wait();
      return event->milliseconds_running();
    };
  }

  std::shared_ptr<backend::Event> mark() override {
    cl::Event event;
    check(queue_.enqueueMarkerWithWaitList(nullptr, &event), device_id_, "mark an event");
    // Another queue may wait for the event, and would wait for ever on work never submitted.
    check(queue_.flush(), device_id_, "submit work");
    return std::make_shared<Event>(std::move(event), device_id_);
  }

  void wait_for(backend::Event& event) override {
    const std::vector<cl::Event> events{static_cast<Event&>(event).handle()};
    check(queue_.enqueueBarrierWithWaitList(&events), device_id_, "wait for an event");
  }

  void finish() override { check(queue_.finish(), device_id_, "complete the queued work"); }

  std::byte* map(const Region& region, Direction direction) override {
    cl_int status = CL_SUCCESS;
    void* mapped = queue_.enqueueMapBuffer(
        buffer_of(*region.allocation), CL_TRUE,
        direction == Direction::to_device ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ,
        region.offset, detail::span_bytes(region), nullptr, nullptr, &status);
    check(status, device_id_, "map an image");
    return static_cast<std::byte*>(mapped);
  }

  void unmap(const Region& region, std::byte* mapped) override {
    check(queue_.enqueueUnmapMemObject(buffer_of(*region.allocation), mapped), device_id_,
          "unmap an image");
  }

 private:
  void enqueue(backend::Kernel& any_kernel, Grid grid, std::span<const detail::Argument> arguments,
               cl::Event* event) {
    auto& kernel = static_cast<Kernel&>(any_kernel);
    const std::lock_guard lock(kernel.arguments_mutex);
    for (cl_uint i = 0; i < arguments.size(); ++i) {
      const detail::Argument& argument = arguments[i];
      const cl_int status =
          argument.allocation
              ? kernel.kernel.setArg(i, buffer_of(*argument.allocation))
              : kernel.kernel.setArg(i, argument.value_bytes, argument.value.data());
      if (status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY) {
        check(status, device_id_, "launch kernel " + kernel.info.name);
      }
      if (status != CL_SUCCESS) {
        throw ParameterError(detail::concat("argument ", i, " of kernel ", kernel.info.name,
                                            " has the wrong type (OpenCL error ", status, ')'));
      }
    }
    const auto items = static_cast<std::size_t>(kernel.info.group_size);
    const std::vector<detail::LaunchPart> parts = detail::parts_of(kernel.info, grid);
    for (const auto& [first, groups] : parts) {
      const bool is_part = parts.size() > 1;
      cl_int status = queue_.enqueueNDRangeKernel(
          kernel.kernel, is_part ? cl::NDRange(first.x, first.y, first.z) : cl::NullRange,
          cl::NDRange(groups.x * items, groups.y, groups.z), cl::NDRange(items, 1, 1), nullptr,
          event);
      // Submitted together, the parts would be timed together.
      if (is_part && status == CL_SUCCESS) status = queue_.flush();
      if (status != CL_SUCCESS) check(status, device_id_, "launch kernel " + kernel.info.name);
    }
  }

  Held<cl::CommandQueue> queue_;
  std::string device_id_;
};

}  // namespace

const cl::CommandQueue& handle_of(const backend::Queue& queue) {
  return static_cast<const CommandQueue&>(queue).handle();
}

std::unique_ptr<backend::Queue> adopt_queue(cl::CommandQueue queue, const std::string& device_id) {
  return std::make_unique<CommandQueue>(std::move(queue), device_id);
}

}  // namespace bifovea::opencl
