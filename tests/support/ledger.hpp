// What a faulty device knows: which call is to fail, what is alive, and what its queues still use.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bifovea::test {

struct Fault {
  std::size_t call = 0;   ///< Counted from 0, over every kind of call.
  bool for_good = false;  ///< The device is lost: every later call fails too.
};

class Ledger {
 public:
  using Bytes = std::span<const std::byte>;

  /// Counts calls afresh. With no fault, all succeed.
  void plan(std::optional<Fault> fault);
  /// Notes a call, and says whether it is to fail.
  [[nodiscard]] bool fails(const std::string& call);
  /// The same, but throws a DeviceError that says cause_of(call).
  void pass(const std::string& call);
  [[nodiscard]] static std::string cause_of(const std::string& call);
  [[nodiscard]] std::vector<std::string> calls() const;
  [[nodiscard]] bool is_lost() const;

  void count(const std::string& kind, int change);
  /// Such as "2 x buffer, ". Empty if there is nothing.
  [[nodiscard]] std::string alive() const;

  void begin_use(const void* queue, Bytes host);
  /// A point in the order of all uses.
  [[nodiscard]] std::size_t now() const;
  void end_uses(const void* queue, std::size_t before);
  void pin(Bytes host);
  void unpin(Bytes host);
  /// Whether queued work uses host memory that is the caller's, and not pinned.
  [[nodiscard]] bool uses_callers_memory() const;
  [[nodiscard]] int pinned_freed_in_use() const;

 private:
  struct Use {
    const void* queue;
    std::size_t number;
    Bytes host;
  };

  mutable std::mutex mutex_;
  std::optional<Fault> fault_;
  std::vector<std::string> calls_;
  std::map<std::string, int> alive_;
  std::vector<Use> uses_;
  std::size_t uses_begun_ = 0;
  std::vector<Bytes> pinned_;
  int pinned_freed_in_use_ = 0;
};

/// A member of whatever the ledger is to count.
class Counted {
 public:
  Counted(Ledger& ledger, const char* kind) : ledger_(ledger), kind_(kind) {
    ledger_.count(kind_, 1);
  }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  ~Counted() { ledger_.count(kind_, -1); }

 private:
  Ledger& ledger_;
  const char* kind_;
};

}  // namespace bifovea::test
