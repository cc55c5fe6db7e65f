#include "tests/support/ledger.hpp"

#include <algorithm>
#include <functional>

#include <bifovea/error.hpp>

namespace bifovea::test {
namespace {

bool overlap(Ledger::Bytes a, Ledger::Bytes b) {
  const std::less<> before;
  return before(a.data(), b.data() + b.size()) && before(b.data(), a.data() + a.size());
}

}  // namespace

void Ledger::plan(std::optional<Fault> fault) {
  const std::lock_guard lock(mutex_);
  fault_ = fault;
  calls_.clear();
}

bool Ledger::fails(const std::string& call) {
  const std::lock_guard lock(mutex_);
  const std::size_t number = calls_.size();
  calls_.push_back(call);
  return fault_ && (fault_->for_good ? number >= fault_->call : number == fault_->call);
}

void Ledger::pass(const std::string& call) {
  if (fails(call)) throw DeviceError(cause_of(call));
}

std::string Ledger::cause_of(const std::string& call) {
  return "a planted fault in: " + call;
}

std::vector<std::string> Ledger::calls() const {
  const std::lock_guard lock(mutex_);
  return calls_;
}

bool Ledger::is_lost() const {
  const std::lock_guard lock(mutex_);
  return fault_ && fault_->for_good && calls_.size() >= fault_->call;
}

void Ledger::count(const std::string& kind, int change) {
  const std::lock_guard lock(mutex_);
  alive_[kind] += change;
}

std::string Ledger::alive() const {
  const std::lock_guard lock(mutex_);
  std::string list;
  for (const auto& [kind, count] : alive_) {
    if (count != 0) list += detail::concat(count, " x ", kind, ", ");
  }
  return list;
}

void Ledger::begin_use(const void* queue, Bytes host) {
  const std::lock_guard lock(mutex_);
  uses_.push_back({queue, uses_begun_++, host});
}

std::size_t Ledger::now() const {
  const std::lock_guard lock(mutex_);
  return uses_begun_;
}

void Ledger::end_uses(const void* queue, std::size_t before) {
  const std::lock_guard lock(mutex_);
  std::erase_if(uses_, [&](const Use& use) { return use.queue == queue && use.number < before; });
}

void Ledger::pin(Bytes host) {
  const std::lock_guard lock(mutex_);
  ++alive_["pinned memory"];
  pinned_.push_back(host);
}

void Ledger::unpin(Bytes host) {
  const std::lock_guard lock(mutex_);
  --alive_["pinned memory"];
  std::erase_if(pinned_, [&](Bytes one) { return one.data() == host.data(); });
  if (std::ranges::any_of(uses_, [&](const Use& use) { return overlap(use.host, host); })) {
    ++pinned_freed_in_use_;
  }
}

bool Ledger::uses_callers_memory() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(uses_, [&](const Use& use) {
    return std::ranges::none_of(pinned_, [&](Bytes one) { return overlap(use.host, one); });
  });
}

int Ledger::pinned_freed_in_use() const {
  const std::lock_guard lock(mutex_);
  return pinned_freed_in_use_;
}

}  // namespace bifovea::test
