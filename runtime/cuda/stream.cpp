#include "cuda/objects.hpp"
#include "device_state.hpp"

namespace bifovea::cuda {
namespace {

class Event final : public backend::Event {
 public:
  Event(ContextPointer context, Timing timing) : context_(std::move(context)) {
    CUevent_st* event = nullptr;
    context_->call("create an event", &Driver::cuEventCreate, &event,
                   timing == Timing::on ? 0 : event_disable_timing);
    event_ = own(context_, event, &Driver::cuEventDestroy_v2);
  }

  [[nodiscard]] CUevent_st* handle() const { return event_.get(); }

  void wait() override {
    context_->call("complete the queued work", &Driver::cuEventSynchronize, handle());
  }

  bool passed() override {
    return context_->attempt(&Driver::cuEventQuery, handle()) != error_not_ready;
  }

  double milliseconds_since(backend::Event& earlier) override {
    float milliseconds = 0;
    context_->call("time two events", &Driver::cuEventElapsedTime, &milliseconds,
                   static_cast<Event&>(earlier).handle(), handle());
    return milliseconds;
  }

 private:
  ContextPointer context_;
  std::shared_ptr<CUevent_st> event_;
};

struct Graph final : backend::Graph {
  std::shared_ptr<CUgraph_st> source;  ///< Owns the nodes, by which the executable is updated.
  std::vector<CUgraphNode_st*> nodes;
  std::shared_ptr<CUgraphExec_st> executable;
};

CopySide side_of(const detail::Region& region) {
  return {.address = address_of(region), .pitch = region.pitch};
}

}  // namespace

Stream::Stream(ContextPointer context, Timing timing)
    : Stream(std::move(context), nullptr, timing) {
  context_->call("create a queue", &Driver::cuStreamCreate, &stream_, stream_non_blocking);
  home_ = stream_;
  owned_ = own(context_, stream_, &Driver::cuStreamDestroy_v2);
}

Stream::Stream(ContextPointer context, CUstream_st* borrowed, Timing timing)
    : context_(std::move(context)), timing_(timing), home_(borrowed), stream_(borrowed) {}

Stream::~Stream() {
  context_->release(&Driver::cuStreamSynchronize, stream_);
}

void Stream::copy_rows(const Copy2D& copy) {
  const bool contiguous =
      copy.rows == 1 || (copy.from.pitch == copy.row_bytes && copy.to.pitch == copy.row_bytes);
  if (contiguous) {
    context_->call("copy", &Driver::cuMemcpyAsync, copy.to.address, copy.from.address,
                   copy.row_bytes * copy.rows, stream_);
  } else {
    context_->call("copy", &Driver::cuMemcpy2DAsync_v2, &copy, stream_);
  }
}

void Stream::transfer(const detail::HostRegion& host, const detail::Region& region,
                      detail::Direction direction) {
  const CopySide host_side{.memory_type = memory_type_host,
                           .host = host.data,
                           .address = reinterpret_cast<Address>(host.data),
                           .pitch = host.pitch};
  Copy2D copy{host_side, side_of(region), region.row_bytes, region.rows};
  if (direction == detail::Direction::to_host) std::swap(copy.from, copy.to);
  copy_rows(copy);
}

void Stream::copy(const detail::Region& from, const detail::Region& to) {
  copy_rows({side_of(from), side_of(to), from.row_bytes, from.rows});
}

std::byte* Stream::map(const detail::Region& region, detail::Direction /*direction*/) {
  std::byte* shared = static_cast<const Memory&>(region.allocation->memory()).shared().get();
  if (shared == nullptr) throw DeviceError("under CUDA, only a SharedImage can be mapped");
  finish();
  return shared + region.offset;
}

void** Stream::point_at(std::span<const detail::Argument> arguments) {
  addresses_.resize(arguments.size());
  parameters_.resize(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].allocation) {
      addresses_[i] = static_cast<const Memory&>(arguments[i].allocation->memory()).address();
      parameters_[i] = &addresses_[i];
    } else {
      parameters_[i] = const_cast<std::byte*>(arguments[i].value.data());
    }
  }
  return parameters_.data();
}

void Stream::launch(backend::Kernel& kernel, Grid grid,
                    std::span<const detail::Argument> arguments) {
  const Result result = context_->attempt(
      &Driver::cuLaunchKernel, static_cast<Kernel&>(kernel).function, grid.x, grid.y, grid.z,
      kernel.info.group_size, 1, 1, 0, stream_, point_at(arguments), nullptr);
  if (result != success) context_->check(result, "launch kernel " + kernel.info.name);
}

std::shared_ptr<backend::Event> Stream::mark() {
  // A mark stands for all the queue's work, which includes what was diverted to another stream.
  const bool is_diverted = stream_ != home_;
  if (!is_diverted && last_diverted_) wait_for(*std::exchange(last_diverted_, nullptr));
  std::swap(recent_events_[0], recent_events_[1]);
  std::shared_ptr<backend::Event>& event = recent_events_[0];
  if (event.use_count() != 1) event = std::make_shared<Event>(context_, timing_);
  context_->call("mark an event", &Driver::cuEventRecord, static_cast<Event&>(*event).handle(),
                 stream_);
  if (is_diverted) last_diverted_ = event;
  return event;
}

void Stream::wait_for(backend::Event& event) {
  context_->call("wait for an event", &Driver::cuStreamWaitEvent, stream_,
                 static_cast<Event&>(event).handle(), 0);
}

void Stream::finish() {
  context_->call("complete the queued work", &Driver::cuStreamSynchronize, stream_);
}

KernelNode Stream::node_for(const backend::Launch& launch) {
  const auto count = [](int value) { return static_cast<unsigned>(value); };
  return {static_cast<const Kernel&>(*launch.kernel).function,
          {count(launch.grid.x), count(launch.grid.y), count(launch.grid.z)},
          {count(launch.kernel->info.group_size), 1, 1},
          0,
          point_at(launch.arguments)};
}

std::unique_ptr<backend::Graph> Stream::build_graph(std::span<const backend::Launch> launches) {
  // Node by node: a capture would be spoilt by any thread that waited for the whole card meanwhile.
  CUgraph_st* made = nullptr;
  context_->call("record", &Driver::cuGraphCreate, &made, 0);
  auto graph = std::make_unique<Graph>();
  graph->source = own(context_, made, &Driver::cuGraphDestroy);
  CUgraphNode_st* last = nullptr;
  for (const auto& launch : launches) {
    const KernelNode node = node_for(launch);
    CUgraphNode_st* const before = last;
    context_->call("record", &Driver::cuGraphAddKernelNode_v2, &last, made,
                   before != nullptr ? &before : nullptr, before != nullptr ? 1 : 0, &node);
    graph->nodes.push_back(last);
  }

  CUgraphExec_st* executable = nullptr;
  context_->call("record", &Driver::cuGraphInstantiateWithFlags, &executable, made, 0);
  graph->executable = own(context_, executable, &Driver::cuGraphExecDestroy);
  return graph;
}

void Stream::update_graph(backend::Graph& any_graph, std::size_t index,
                          const backend::Launch& launch) {
  const auto& graph = static_cast<Graph&>(any_graph);
  const KernelNode node = node_for(launch);
  context_->call("update a recording", &Driver::cuGraphExecKernelNodeSetParams_v2,
                 graph.executable.get(), graph.nodes[index], &node);
}

void Stream::launch_graph(backend::Graph& graph) {
  context_->call("replay", &Driver::cuGraphLaunch, static_cast<Graph&>(graph).executable.get(),
                 stream_);
}

}  // namespace bifovea::cuda
