#include <bifovea/platform/interrupts.hpp>

#include "platform/windows/api.hpp"

namespace bifovea::system {
namespace {

StopFlag stop_requested{false};

/// It has a thread of its own. FALSE lets Windows end the process.
BOOL WINAPI on_interrupt(DWORD event) {
  constexpr ULONGLONG milliseconds_of_grace = 2000;
  static const ULONGLONG first_time = ::GetTickCount64();
  stop_requested = true;
  // When the window closes, returning would end the process before its outputs are whole.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ::Sleep(INFINITE);
  return ::GetTickCount64() - first_time < milliseconds_of_grace ? TRUE : FALSE;
}

}  // namespace

StopFlag& stop_on_interrupt() {
  ::SetConsoleCtrlHandler(on_interrupt, TRUE);
  return stop_requested;
}

// Writing to one is only ever an error here.
void ignore_closed_pipes() {}

}  // namespace bifovea::system
