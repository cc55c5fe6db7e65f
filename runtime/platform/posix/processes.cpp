#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <bifovea/error.hpp>
#include <csignal>
#include <ctime>
#include <system_error>
#include <utility>

#include <bifovea/platform/system.hpp>

#include "platform/posix/write_all.hpp"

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

/// Closes the ends that were not taken.
struct Pipe {
  Pipe() {
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw FileError("cannot make a pipe: " + std::generic_category().message(errno));
    }
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends) {
      if (end >= 0) ::close(end);
    }
  }
  int take(int end) { return std::exchange(ends[end], -1); }

  std::array<int, 2> ends{-1, -1};
};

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

std::unique_ptr<Child> Child::start(const std::vector<std::string>& words, const StopFlag* stop) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);

  Pipe input;
  Pipe output;
  Pipe errors;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.ends[1], STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t id = 0;
  const int error = posix_spawnp(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);

  if (error == ENOENT) return nullptr;
  if (error != 0) {
    throw FileError("cannot start " + words[0] + ": " + std::generic_category().message(error));
  }
  return std::make_unique<Child>(id, input.take(1), output.take(0), errors.take(0),
                                 "the output of " + words[0], stop);
}

Child::Child(int id, int input, int output, int errors, const std::string& name,
             const StopFlag* stop)
    : id_(id), input_(input), output_(output, name, stop), errors_(errors, name, nullptr) {}

Child::~Child() {
  kill();
  close_input();
  wait();
}

bool Child::write(std::string_view bytes) const {
  return write_all(input_, bytes) == 0;
}

void Child::close_input() {
  if (input_ >= 0) ::close(std::exchange(input_, -1));
}

void Child::kill() const {
  if (id_ > 0) ::kill(-id_, SIGKILL);
}

bool Child::wait() {
  if (id_ <= 0) return false;
  int status = -1;
  while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  return status == 0;
}

}  // namespace bifovea::system
