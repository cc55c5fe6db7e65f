// How results are put in words, alike in the terminal and in the report.
#pragma once

#include <bifovea/bench/results.hpp>

namespace bifovea::bench {

/// Three significant digits, to four decimals at most, and never an exponent.
std::string brief(double value);

struct Column {
  const char* title;
  std::string (*text)(const Measurement&);  ///< Empty where the figure is absent.
};

/// The figures beyond the main time and the checksum.
const std::vector<Column>& detail_columns();

/// Null if the result was not set beside another.
const Comparison* comparison_of(const Measurement& result, const Results& results);

struct PeerResult {
  const Peer* peer;
  const PeerTime* time;
};

/// Those that stand against one of ours, with the fastest first.
std::vector<PeerResult> peer_results(const Measurement& ours, const Results& results);

/// What each peer is and where it failed, or why it is missing.
std::vector<std::string> describe_peers(const Results& results);

/// Each device's checksum, and the reference's.
std::string describe_checksums(const ResultGroup& group);

/// Why each mismatched workload is so.
std::vector<std::string> describe_mismatches(const Results& results);

std::string describe_failure(const Failure& failure);

/// What a reader must know about these results to read the figures rightly.
std::vector<std::string> caveats(const Results& results);

/// With a space for each control character, so that text from a file cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace bifovea::bench
