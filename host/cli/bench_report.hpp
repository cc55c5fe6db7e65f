#pragma once

#include <string>

#include "bench/runner.hpp"

namespace bifovea::cli {

/// In the order of KernelChoice.
inline const std::vector<std::string> kernel_choice_names{"fastest", "portable", "native"};

/// The stored form; docs/performance.md describes it.
std::string bench_json(const bench::Plan& plan, const bench::Results& results);

void print_bench_table(const bench::Plan& plan, const bench::Results& results);

}  // namespace bifovea::cli
