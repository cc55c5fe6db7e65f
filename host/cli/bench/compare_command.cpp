#include <CLI/CLI.hpp>

#include <bifovea/bench/figures.hpp>
#include <bifovea/bench/merge.hpp>
#include <bifovea/bench/results_json.hpp>

#include "cli/bench/report.hpp"
#include "cli/common/console.hpp"
#include "diagnostics/bench/files.hpp"

namespace bifovea::cli {
namespace {

struct CompareWords {
  std::vector<std::string> files;
  std::optional<double> max_slowdown;
};

/// A check that compared nothing has not passed.
std::vector<std::string> slowdowns(const bench::Merged& merged, double limit) {
  std::vector<std::string> lines;
  for (const bench::Failure& failure : merged.newly_failing) {
    lines.push_back(failure.workload + " has a time in the first file, but failed on " +
                    failure.device.value_or(""));
  }
  if (!merged.results.comparisons) {
    lines.emplace_back(
        "--max-slowdown compared nothing: no later result has the workload, the inputs and the "
        "device of one in the first file");
    return lines;
  }
  for (const auto& [workload, device, baseline, ratio] : *merged.results.comparisons) {
    if (ratio <= limit) continue;
    lines.push_back(detail::concat(workload, " takes ", bench::brief(ratio), " times as long on ",
                                   device, " as on ", baseline, "; the limit is ", limit));
  }
  return lines;
}

ExitStatus compare(const CompareWords& words, const BenchFiles& files,
                   const CommonOptions& common) {
  if (!common.device.empty()) throw ParameterError("--device has no effect on bench compare");
  if (words.max_slowdown && !(*words.max_slowdown > 0 && std::isfinite(*words.max_slowdown))) {
    throw ParameterError("--max-slowdown must be a ratio above 0, such as 1.2");
  }
  if (words.max_slowdown && words.files.size() < 2) {
    throw ParameterError("--max-slowdown needs at least two files");
  }
  Outputs outputs(common);
  for (const std::string& file : words.files) outputs.add_input(file);
  files.add_to(outputs);
  std::vector<bench::StoredRun> runs;
  runs.reserve(words.files.size());
  for (const std::string& file : words.files)
    runs.push_back({file, diagnostics::read_results(file)});

  const bench::Merged merged = bench::merge(std::move(runs));
  files.write(merged.results, outputs);
  print_results(merged.results, common.json);
  report_faults(merged.results);
  const std::vector<std::string> slow =
      words.max_slowdown ? slowdowns(merged, *words.max_slowdown) : std::vector<std::string>();
  for (const std::string& line : slow) report_error(bench::printable(line));
  return merged.results.mismatches.empty() && slow.empty() ? done : failed;
}

}  // namespace

Command add_compare_command(CLI::App& bench, const std::shared_ptr<BenchFiles>& files) {
  auto words = std::make_shared<CompareWords>();
  CLI::App* parser = bench.add_subcommand(
      "compare", "Merge stored results, and compare their checksums and times");
  parser->footer(
      "Example:\n  bifovea bench compare laptop.json server.json --report both.html\n\n"
      "With --json, the merged results go to standard output.");
  parser->add_option("FILE", words->files, "What bench -o wrote; the first is the baseline")
      ->required()
      ->type_name("");
  parser
      ->add_option("--max-slowdown", words->max_slowdown,
                   "Fail if a median is more than this many times the first file's")
      ->type_name("RATIO");
  files->add_options(*parser);
  return {parser, [=](const CommonOptions& common) { return compare(*words, *files, common); }};
}

}  // namespace bifovea::cli
