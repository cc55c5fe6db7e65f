#pragma once

#include <bifovea/bench/results.hpp>

namespace bifovea::bench {

/// A row for each result, failure and skipped workload. Text is quoted, and gets an apostrophe in
/// front wherever a spreadsheet would take it for a formula.
std::string to_csv(const Results& results);

}  // namespace bifovea::bench
