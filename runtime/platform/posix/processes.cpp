#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <bifovea/error.hpp>
#include <csignal>
#include <ctime>
#include <system_error>
#include <utility>

#include <bifovea/platform/files.hpp>
#include <bifovea/platform/processes.hpp>

#include "platform/posix/handle.hpp"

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

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw FileError("cannot make a pipe: " + std::generic_category().message(errno));
    }
    reading = std::make_unique<Handle>(ends[0]);
    writing = std::make_unique<Handle>(ends[1]);
  }

  std::unique_ptr<Handle> reading, writing;
};

}  // namespace

struct Child::Process {
  pid_t id;
  std::unique_ptr<Handle> input, output, errors;  ///< Our ends of its streams.
};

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
  posix_spawn_file_actions_adddup2(&actions, input.reading->descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.writing->descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.writing->descriptor(), STDERR_FILENO);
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
  auto process = std::make_unique<Process>(
      Process{id, std::move(input.writing), std::move(output.reading), std::move(errors.reading)});
  return std::make_unique<Child>(std::move(process), "the output of " + words[0], stop);
}

Child::Child(std::unique_ptr<Process> process, const std::string& name, const StopFlag* stop)
    : process_(std::move(process)),
      output_(std::move(process_->output), name, stop),
      errors_(std::move(process_->errors), name, nullptr) {}

Child::~Child() {
  kill();
  close_input();
  wait();
}

bool Child::write(std::string_view bytes) const {
  return process_->input->write_all(bytes) == 0;
}

void Child::close_input() {
  process_->input->close();
}

void Child::kill() const {
  if (process_->id > 0) ::kill(-process_->id, SIGKILL);
}

bool Child::wait() {
  if (process_->id <= 0) return false;
  int status = -1;
  while (::waitpid(process_->id, &status, 0) < 0 && errno == EINTR) {
  }
  process_->id = 0;
  return status == 0;
}

}  // namespace bifovea::system
