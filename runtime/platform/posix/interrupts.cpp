#include <csignal>
#include <ctime>

#include <bifovea/platform/interrupts.hpp>

namespace bifovea::system {
namespace {

StopFlag stop_requested{false};

/// `timeout` and shells may send one signal twice, so only a later one means "now".
void on_interrupt(int number) {
  constexpr std::time_t seconds_of_grace = 2;
  static std::atomic<std::time_t> first_time{0};
  const std::time_t now = std::time(nullptr);
  if (std::time_t first = 0;
      !first_time.compare_exchange_strong(first, now) && now - first >= seconds_of_grace) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  stop_requested = true;
}

}  // namespace

StopFlag& stop_on_interrupt() {
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  // Under nohup, a closed terminal must not stop the run.
  if (struct sigaction old{};
      ::sigaction(SIGHUP, nullptr, &old) == 0 && old.sa_handler != SIG_IGN) {
    ::sigaction(SIGHUP, &action, nullptr);
  }
  ignore_closed_pipes();
  return stop_requested;
}

void ignore_closed_pipes() {
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace bifovea::system
