// Leaving and entering the interpreter, in ways that survive its end.
//
// Once Python is ending, a daemon thread that asks for the GIL is ended by pthread_exit. That
// unwinds its stack, which aborts the process at the first destructor or catch-all of ours. So such
// a thread is parked where it stands, as Python itself does from 3.14 on.
#pragma once

#include <nanobind/nanobind.h>

#include <string>

namespace bifovea::python {

namespace nb = nanobind;

/// Once, at import: makes the process wait, as it ends, for the threads that are inside a driver.
void watch_interpreter();
/// In a forked child, where those threads do not exist.
void forget_other_threads();

/// The end of the process waits only for the first: a file, a camera or a lock may never answer.
enum class Busy { with_a_device, on_the_host };

class WithoutGil {
 public:
  explicit WithoutGil(Busy busy);
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  Busy busy_;
  PyThreadState* thread_;
};

template <class Work>
auto without_gil(const Work& work, Busy busy = Busy::with_a_device) {
  const WithoutGil released(busy);
  return work();
}

/// Without the GIL, now and then in a long call. It throws what a signal's handler raises, or
/// Cancelled if the interpreter has ended.
void heed_interruptions();

/// Python code may let go of the GIL at any line, so each call of it goes through these.
nb::object call_with(nb::handle function, const nb::tuple& arguments, nb::handle keywords = {});

template <class... Arguments>
nb::object call_method(nb::handle object, const char* name, const Arguments&... arguments) {
  return call_with(nb::getattr(object, name), nb::make_tuple(arguments...));
}

/// A module that has been imported, found with no Python code run.
nb::object loaded_module(const char* name);

}  // namespace bifovea::python
