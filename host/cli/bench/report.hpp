// Where the results of `bench` and of `bench compare` go.
#pragma once

#include <filesystem>

#include <bifovea/bench/results.hpp>

#include "cli/outputs/outputs.hpp"

namespace bifovea::cli {

struct BenchFiles {
  std::optional<std::string> json;
  std::optional<std::string> csv;
  std::optional<std::string> html;

  void add_options(CLI::App& parser);
  /// Before any work is done.
  void add_to(Outputs& outputs) const;
  /// Results that are not final do not go to a pipe or a device, which could not take them back.
  void write(const bench::Results& results, Outputs& outputs, bool is_final = true) const;
};

/// To standard output, as a table or as JSON.
void print_results(const bench::Results& results, bool json);

/// On standard error.
void report_faults(const bench::Results& results);

/// `bench compare`, below the parser of `bench`.
Command add_compare_command(CLI::App& bench, const std::shared_ptr<BenchFiles>& files);

}  // namespace bifovea::cli
