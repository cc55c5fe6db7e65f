#pragma once

#include <utility>

namespace bifovea::tuning {

/// While one lives, what this thread builds will run side by side with that many of its like, and
/// so need not fill the device alone. It changes shapes of launches, and never a result.
class Sharing {
 public:
  explicit Sharing(int images) : before_(std::exchange(current, images)) {}
  Sharing(const Sharing&) = delete;
  Sharing& operator=(const Sharing&) = delete;
  ~Sharing() { current = before_; }

  static int images() { return current; }

 private:
  static inline thread_local int current = 1;
  int before_;
};

}  // namespace bifovea::tuning
