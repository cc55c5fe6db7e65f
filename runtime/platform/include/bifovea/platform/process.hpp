// Running another program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bifovea::system {

/// Runs `words[0]`, which is sought on the PATH if it names no folder, and waits for its end. No
/// shell sees the words. Its standard input is empty, and its two other streams go to the files.
/// Returns its exit status, which is not 0 if it was killed. Throws a FileError if it cannot start.
int run_program(const std::vector<std::string>& words, const std::filesystem::path& output,
                const std::filesystem::path& errors);

}  // namespace bifovea::system
