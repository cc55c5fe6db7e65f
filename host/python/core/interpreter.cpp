#include "python/core/interpreter.hpp"

#include <atomic>
#include <bifovea/error.hpp>
#include <thread>

namespace bifovea::python {
namespace {

std::atomic<int> threads_in_drivers{0};
std::atomic<bool> has_ended{false};
std::atomic<unsigned long> main_thread{0};

/// `enter` is a call of Python's C interface, which throws nothing. So if it does not return, the
/// thread is being ended. Not inlined, since a caller that is noexcept would abort first.
template <class Enter>
NB_NOINLINE void parking_at_exit(const Enter& enter) {
  struct Parking {
    ~Parking() {
      while (!has_returned.load()) std::this_thread::sleep_for(std::chrono::hours(1));
    }
    std::atomic<bool> has_returned = false;
  } parking;
  enter();
  parking.has_returned = true;
}

/// Drivers shut down next, and crash if a thread is still compiling or launching.
void wait_for_drivers() {
  has_ended = true;
  while (threads_in_drivers > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace

void watch_interpreter() {
  main_thread = nb::cast<unsigned long>(
      nb::module_::import_("threading").attr("main_thread")().attr("ident"));
  Py_AtExit(wait_for_drivers);
}

void forget_other_threads() {
  threads_in_drivers = 0;
  main_thread = PyThread_get_thread_ident();
}

WithoutGil::WithoutGil(Busy busy) : busy_(busy) {
  if (busy_ == Busy::with_a_device) ++threads_in_drivers;
  thread_ = PyEval_SaveThread();
}

WithoutGil::~WithoutGil() {
  if (busy_ == Busy::with_a_device) --threads_in_drivers;
  parking_at_exit([&] { PyEval_RestoreThread(thread_); });
}

void heed_interruptions() {
  if (has_ended) throw Cancelled("Python has ended");
  // Only the main thread runs signal handlers.
  if (PyThread_get_thread_ident() != main_thread) return;
  const nb::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

nb::object call_with(nb::handle function, const nb::tuple& arguments, nb::handle keywords) {
  PyObject* result = nullptr;
  parking_at_exit([&] { result = PyObject_Call(function.ptr(), arguments.ptr(), keywords.ptr()); });
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

nb::object loaded_module(const char* name) {
  PyObject* module = PyDict_GetItemString(PyImport_GetModuleDict(), name);
  return module != nullptr ? nb::borrow(module) : nb::module_::import_(name);
}

}  // namespace bifovea::python
