#include "tests/support/faulty_queue.hpp"

namespace bifovea::test {
namespace {

using detail::Argument;
using detail::Region;

const FaultyMemory& memory_of(const std::shared_ptr<detail::Allocation>& allocation) {
  return static_cast<const FaultyMemory&>(allocation->memory());
}

Region unwrapped(Region region) {
  region.allocation = memory_of(region.allocation).real;
  return region;
}

std::vector<Argument> unwrapped(std::span<const Argument> arguments) {
  std::vector<Argument> real(arguments.begin(), arguments.end());
  for (Argument& argument : real) {
    if (argument.allocation) argument.allocation = memory_of(argument.allocation).real;
  }
  return real;
}

/// The work of a lost device ends, though its waits fail.
void pass_wait(Ledger& ledger, const char* call, const std::function<void()>& wait) {
  if (ledger.is_lost()) wait();
  ledger.pass(call);
  wait();
}

struct FaultyEvent final : backend::Event {
  FaultyEvent(Ledger& kept_in, const void* marked, std::shared_ptr<backend::Event> wrapped)
      : ledger(kept_in), counted(ledger, "event"), queue(marked), real(std::move(wrapped)) {}

  void wait() override {
    pass_wait(ledger, "wait for an event", [&] {
      real->wait();
      ledger.end_uses(queue, point);
    });
  }
  bool passed() override {
    if (!real->passed()) return false;
    ledger.end_uses(queue, point);
    return true;
  }
  double milliseconds_since(backend::Event& earlier) override {
    return real->milliseconds_since(*static_cast<FaultyEvent&>(earlier).real);
  }

  Ledger& ledger;
  Counted counted;
  const void* queue;
  std::size_t point = ledger.now();
  std::shared_ptr<backend::Event> real;
};

struct FaultyGraph final : backend::Graph {
  explicit FaultyGraph(Ledger& ledger) : counted(ledger, "graph") {}

  Counted counted;
  std::vector<backend::Launch> launches;
  std::unique_ptr<backend::Graph> real;
};

class FaultyQueue final : public backend::Queue {
 public:
  FaultyQueue(std::unique_ptr<backend::Queue> real, Ledger& ledger, Guise guise)
      : ledger_(ledger), counted_(ledger, "queue"), guise_(guise), real_(std::move(real)) {}
  ~FaultyQueue() override {
    real_.reset();
    ledger_.end_uses(this, ledger_.now());
  }

  void transfer(const detail::HostRegion& host, const Region& region,
                detail::Direction direction) override {
    ledger_.pass(direction == detail::Direction::to_device ? "upload" : "download");
    real_->transfer(host, unwrapped(region), direction);
    ledger_.begin_use(this, {host.data, (host.rows - 1) * host.pitch + host.row_bytes});
  }
  void copy(const Region& from, const Region& to) override {
    ledger_.pass("copy");
    real_->copy(unwrapped(from), unwrapped(to));
    begin_use(from.allocation);
  }
  void launch(backend::Kernel& kernel, Grid grid, std::span<const Argument> arguments) override {
    ledger_.pass("launch " + kernel.info.name);
    real_->launch(*static_cast<FaultyKernel&>(kernel).real, grid, unwrapped(arguments));
    for (const Argument& argument : arguments) begin_use(argument.allocation);
  }

  std::shared_ptr<backend::Event> mark() override {
    ledger_.pass("mark");
    return std::make_shared<FaultyEvent>(ledger_, this, real_->mark());
  }
  void wait_for(backend::Event& event) override {
    ledger_.pass("hold the queue");
    real_->wait_for(*static_cast<FaultyEvent&>(event).real);
  }
  void finish() override {
    pass_wait(ledger_, "finish", [&] { finish_really(); });
  }

  std::byte* map(const Region& region, detail::Direction direction) override {
    pass_wait(ledger_, "map", [&] { finish_really(); });
    ledger_.count("mapping", 1);
    return real_->map(unwrapped(region), direction);
  }
  void unmap(const Region& region, std::byte* mapped) override {
    // A lost device takes its mappings with it.
    if (!ledger_.is_lost()) ledger_.pass("unmap");
    real_->unmap(unwrapped(region), mapped);
    ledger_.count("mapping", -1);
  }

  std::unique_ptr<backend::Graph> build_graph(std::span<const backend::Launch> launches) override {
    ledger_.pass("build a graph");
    auto graph = std::make_unique<FaultyGraph>(ledger_);
    for (const auto& [kernel, grid, arguments] : launches) {
      graph->launches.push_back(
          {static_cast<FaultyKernel&>(*kernel).real, grid, unwrapped(arguments)});
    }
    graph->real = real_->build_graph(graph->launches);
    if (!graph->real && guise_ == Guise::as_it_is) return nullptr;
    return graph;
  }
  void update_graph(backend::Graph& any_graph, std::size_t index,
                    const backend::Launch& launch) override {
    ledger_.pass("update a graph");
    auto& graph = static_cast<FaultyGraph&>(any_graph);
    graph.launches[index].arguments = unwrapped(launch.arguments);
    if (graph.real) real_->update_graph(*graph.real, index, graph.launches[index]);
  }
  void launch_graph(backend::Graph& any_graph) override {
    ledger_.pass("replay a graph");
    const auto& graph = static_cast<FaultyGraph&>(any_graph);
    if (graph.real) return real_->launch_graph(*graph.real);
    for (const auto& [kernel, grid, arguments] : graph.launches) {
      real_->launch(*kernel, grid, arguments);
    }
  }

 private:
  void begin_use(const std::shared_ptr<detail::Allocation>& allocation) {
    if (allocation && !memory_of(allocation).borrowed.empty()) {
      ledger_.begin_use(this, memory_of(allocation).borrowed);
    }
  }
  void finish_really() {
    real_->finish();
    ledger_.end_uses(this, ledger_.now());
  }

  Ledger& ledger_;
  Counted counted_;
  Guise guise_;
  std::unique_ptr<backend::Queue> real_;
};

}  // namespace

std::unique_ptr<backend::Queue> faulty_queue(std::unique_ptr<backend::Queue> real, Ledger& ledger,
                                             Guise guise) {
  return std::make_unique<FaultyQueue>(std::move(real), ledger, guise);
}

}  // namespace bifovea::test
