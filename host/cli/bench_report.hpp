// Where the results of `bench` and of `bench compare` go.
#pragma once

#include <filesystem>

#include "bench/results.hpp"
#include "host/cli/command.hpp"

namespace bifovea::cli {

struct BenchFiles {
  std::optional<std::string> json;
  std::optional<std::string> csv;
  std::optional<std::string> html;

  void add_options(CLI::App& parser);
  /// Before any work is done.
  void check(const std::vector<std::filesystem::path>& inputs) const;
  void write(const bench::Results& results) const;
};

/// To standard output, as a table or as JSON.
void print_results(const bench::Results& results, bool json);

/// On standard error.
void report_faults(const bench::Results& results);

/// `bench compare`, below the parser of `bench`.
Command add_compare_command(CLI::App& bench, const std::shared_ptr<BenchFiles>& files);

}  // namespace bifovea::cli
