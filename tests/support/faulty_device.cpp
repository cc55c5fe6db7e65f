#include "tests/support/faulty_device.hpp"

#include "tests/support/faulty_queue.hpp"

namespace bifovea::test {
namespace {

class FaultyModule final : public backend::Module {
 public:
  FaultyModule(Ledger& ledger, std::shared_ptr<backend::Module> real)
      : ledger_(ledger), counted_(ledger, "program"), real_(std::move(real)) {}

  std::shared_ptr<backend::Kernel> kernel(const std::string& name) override {
    ledger_.pass("look up " + name);
    return std::make_shared<FaultyKernel>(ledger_, real_->kernel(name));
  }
  [[nodiscard]] std::string binary() const override { return {}; }

 private:
  Ledger& ledger_;
  Counted counted_;
  std::shared_ptr<backend::Module> real_;
};

class FaultyDevice final : public backend::Device {
 public:
  FaultyDevice(bifovea::Device real, Ledger& ledger, Guise guise, Guards* guards)
      : real_(std::move(real)), ledger_(ledger), guise_(guise), guards_(guards) {
    info = driver().info;
    dialect = driver().dialect;
    if (guise == Guise::discrete_card) info.unified_memory = false;
  }

  std::unique_ptr<backend::Memory> allocate(std::size_t bytes,
                                            detail::Placement placement) override {
    ledger_.pass("allocate");
    if (guards_ != nullptr) {
      return std::make_unique<FaultyMemory>(ledger_, guards_->allocate(bytes, placement),
                                            Ledger::Bytes());
    }
    return wrapped(driver().allocate(bytes, placement), {});
  }
  std::shared_ptr<std::byte> allocate_pinned(std::size_t bytes) override {
    ledger_.pass("pin");
    const std::shared_ptr<std::byte> real = driver().allocate_pinned(bytes);
    const Ledger::Bytes host(real.get(), bytes);
    ledger_.pin(host);
    return {real.get(), [real, host, &ledger = ledger_](std::byte*) { ledger.unpin(host); }};
  }
  std::unique_ptr<backend::Memory> borrow_pages(std::byte* first, std::size_t bytes) override {
    if (ledger_.fails("borrow")) return nullptr;
    auto real = driver().borrow_pages(first, bytes);
    return real ? wrapped(std::move(real), {first, bytes}) : nullptr;
  }
  std::unique_ptr<backend::Queue> create_queue(Timing timing) override {
    ledger_.pass("create a queue");
    return faulty_queue(driver().create_queue(timing), ledger_, guise_);
  }
  /// Through the real device's cache, so that each program is compiled once at most.
  std::shared_ptr<backend::Module> compile(const backend::Source& source) override {
    ledger_.pass("build " + source.name);
    return std::make_shared<FaultyModule>(ledger_,
                                          real_.state().programs.get(driver(), source)->module);
  }
  std::shared_ptr<backend::Module> load(const backend::Source& source,
                                        const std::string& /*binary*/) override {
    return compile(source);
  }

 private:
  [[nodiscard]] backend::Device& driver() const { return *real_.state().backend; }

  std::unique_ptr<backend::Memory> wrapped(std::unique_ptr<backend::Memory> real,
                                           Ledger::Bytes borrowed) {
    return std::make_unique<FaultyMemory>(
        ledger_, std::make_shared<detail::Allocation>(real_, std::move(real)), borrowed);
  }

  bifovea::Device real_;
  Ledger& ledger_;
  Guise guise_;
  Guards* guards_;
};

}  // namespace

Device faulty_device(const Device& real, Ledger& ledger, Guise guise, Guards* guards) {
  const Device device =
      detail::make_device(std::make_unique<FaultyDevice>(real, ledger, guise, guards),
                          real.state().options, detail::DiskCache(std::nullopt));
  device.set_pool_limit(0);  // Each allocation is to reach the ledger, and to get its own guard.
  return device;
}

}  // namespace bifovea::test
