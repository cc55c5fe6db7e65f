#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>

#include <bifovea/platform/environment.hpp>

#include "tests/support/files.hpp"

namespace bifovea::test {
namespace {

/// Copied before any driver starts: Khronos's loader cuts OCL_ICD_FILENAMES short as it reads it.
const Words first_environment = [] {
  Words variables;
  for (char** variable = environ; *variable != nullptr; ++variable)
    variables.emplace_back(*variable);
  return variables;
}();

}  // namespace

Outcome run_built(const std::string& program, const Words& arguments, const Words& environment) {
  Words words =
      Words{"env"} + first_environment + environment + Words{built_program(program)} + arguments;
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  const TemporaryFolder folder;
  const std::string out = folder / "out";
  const std::string err = folder / "err";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "env", &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  BOOST_TEST_REQUIRE(error == 0);

  int status = 0;
  BOOST_TEST_REQUIRE(waitpid(child, &status, 0) == child);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_bytes(out),
          read_bytes(err)};
}

Outcome run_script(const std::string& folder, const std::string& script) {
  return run_built("/bin/bash",
                   {"-c", R"(cd "$0" && PATH="$1:$PATH" && )" + script, folder, built_program("")});
}

boost::test_tools::assertion_result has_ffmpeg(boost::unit_test::test_unit_id /*test*/) {
  if (system::environment("BIFOVEA_TEST_ALL") || run_script(".", "command -v ffmpeg").status == 0)
    return true;
  std::cout << "SKIPPED: ffmpeg is not installed\n";
  return false;
}

}  // namespace bifovea::test
