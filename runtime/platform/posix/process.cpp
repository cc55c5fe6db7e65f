#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include <bifovea/error.hpp>
#include <bifovea/platform/process.hpp>

namespace bifovea::system {

int run_program(const std::vector<std::string>& words, const std::filesystem::path& output,
                const std::filesystem::path& errors) {
  std::vector<std::string> copies = words;
  std::vector<char*> arguments(copies.size() + 1);
  for (std::size_t i = 0; i < copies.size(); ++i) arguments[i] = copies[i].data();

  constexpr int writing = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t streams;
  ::posix_spawn_file_actions_init(&streams);
  ::posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, output.c_str(), writing, 0600);
  ::posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, errors.c_str(), writing, 0600);
  pid_t child = 0;
  const int error =
      ::posix_spawnp(&child, words.at(0).c_str(), &streams, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&streams);
  if (error != 0)
    throw FileError("cannot start " + words[0] + ": " + std::generic_category().message(error));

  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  constexpr int shell_signal_base = 128;
  return WIFEXITED(status) ? WEXITSTATUS(status) : shell_signal_base + WTERMSIG(status);
}

}  // namespace bifovea::system
