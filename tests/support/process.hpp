#pragma once

#include <boost/test/unit_test.hpp>
#include <string>
#include <vector>

namespace bifovea::test {

using Words = std::vector<std::string>;

struct Outcome {
  int status;  ///< 128 plus the signal, if one ended the process.
  std::string out;
  std::string err;
};

/// Runs a program that was built beside the tests. `environment` holds NAME=VALUE words.
Outcome run_built(const std::string& program, const Words& arguments,
                  const Words& environment = {});

/// Runs a shell script in `folder`, with the built programs on its path.
Outcome run_script(const std::string& folder, const std::string& script);

/// A precondition. Without ffmpeg a test is skipped, or fails if BIFOVEA_TEST_ALL is set.
boost::test_tools::assertion_result has_ffmpeg(boost::unit_test::test_unit_id test);

inline Outcome run_bifovea(const Words& arguments, const Words& environment = {}) {
  return run_built("bifovea", arguments, environment);
}

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace bifovea::test
