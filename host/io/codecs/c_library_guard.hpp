#pragma once

#include <csetjmp>
#include <exception>

namespace bifovea::io {

/// Carries an exception across libpng or libjpeg. They are C, so their callbacks must leave by
/// longjmp, past frames that hold nothing to destroy.
class CLibraryGuard {
 public:
  /// Runs calls into the library. `calls` must hold no object with a destructor.
  template <class Calls>
  void enter(const Calls& calls) {
    if (setjmp(exit_) != 0) std::rethrow_exception(error_);
    calls();
  }

  /// Runs the body of a callback. What it throws comes out of enter().
  template <class Body>
  void call_back(const Body& body) {
    try {
      body();
      return;
    } catch (...) {
      error_ = std::current_exception();
    }
    std::longjmp(exit_, 1);
  }

 private:
  std::jmp_buf exit_{};
  std::exception_ptr error_;
};

}  // namespace bifovea::io
