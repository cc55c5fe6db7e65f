#include "cli/bench/report.hpp"

#include <CLI/CLI.hpp>

#include <bifovea/bench/csv.hpp>
#include <bifovea/bench/figures.hpp>
#include <bifovea/bench/html.hpp>
#include <bifovea/bench/results_json.hpp>
#include <bifovea/platform/files.hpp>

#include "cli/common/console.hpp"

namespace bifovea::cli {
namespace {

using bench::Measurement;
using bench::Results;
using Row = std::vector<std::string>;

/// Those in which some result has a figure.
std::vector<bench::Column> filled_columns(const Results& results) {
  std::vector<bench::Column> columns = bench::detail_columns();
  std::erase_if(columns, [&](const bench::Column& column) {
    return std::ranges::all_of(results.measurements,
                               [&](const Measurement& it) { return column.text(it).empty(); });
  });
  return columns;
}

std::vector<Row> table_of(const Results& results) {
  const std::vector<bench::Column> columns = filled_columns(results);
  std::vector<Row> rows{
      {"workload", "device", "median ms", "min ms", "p90 ms", "runs", "checksum"}};
  if (results.comparisons) rows[0].emplace_back("x first");
  if (results.inputs == "mixed") rows[0].emplace_back("inputs");
  for (const bench::Column& column : columns) rows[0].emplace_back(column.title);
  for (const bench::ResultGroup& group : bench::group_by_workload(results)) {
    for (const Measurement* result : group) {
      const bench::Times& times = result->times;
      Row& row = rows.emplace_back(Row{result->workload, result->device, fixed(times.median_ms, 4),
                                       fixed(times.min_ms, 4), fixed(times.p90_ms, 4),
                                       std::to_string(times.runs), result->checksum});
      if (results.comparisons) {
        const bench::Comparison* comparison = bench::comparison_of(*result, results);
        row.push_back(comparison != nullptr ? bench::brief(comparison->ratio) : "");
      }
      if (results.inputs == "mixed") row.push_back(result->inputs.value_or(""));
      for (const bench::Column& column : columns) row.push_back(column.text(*result));
      if (!bench::checksums_agree(group)) row.emplace_back("MISMATCH");
    }
  }
  for (const auto& [workload, device, reason] : results.skipped) {
    if (!device) rows.push_back({workload, "skipped: " + reason});
  }
  for (Row& row : rows) {
    for (std::string& cell : row) cell = cell.empty() ? "-" : bench::printable(cell);
  }
  return rows;
}

void print_peers(const Results& results) {
  std::vector<Row> rows{
      {"workload", "device", "our ms", "peer", "its ms", "its time / ours", "note"}};
  for (const Measurement& ours : results.measurements) {
    for (const auto [peer, time] : bench::peer_results(ours, results)) {
      const double ratio = time->times.median_ms / ours.times.median_ms;
      Row& row = rows.emplace_back(Row{ours.workload, ours.device, fixed(ours.times.median_ms, 4),
                                       peer->name, fixed(time->times.median_ms, 4),
                                       bench::brief(ratio) + (ratio < 1 ? ", we are slower" : "")});
      if (time->note) row.push_back(*time->note);
      for (std::string& cell : row) cell = bench::printable(cell);
    }
  }
  if (rows.size() > 1) {
    print_table(rows);
    print("\n");
  }
  for (const std::string& line : bench::describe_peers(results))
    print(bench::printable(line) + '\n');
}

}  // namespace

void BenchFiles::add_options(CLI::App& parser) {
  parser.add_option("-o,--output", json, "Also write the results here")->type_name("FILE.json");
  parser.add_option("--csv", csv, "Write them as a table")->type_name("FILE.csv");
  parser.add_option("--report", html, "Write a page with charts")->type_name("FILE.html");
}

void BenchFiles::add_to(Outputs& outputs) const {
  if (json) ending_among("-o", *json, {".json"});
  if (csv) ending_among("--csv", *csv, {".csv"});
  if (html) ending_among("--report", *html, {".html", ".htm"});
  for (const auto& [option, name] : {std::pair{"-o", json}, {"--csv", csv}, {"--report", html}}) {
    if (name) outputs.add_file(option, *name, Content::other);
  }
}

void BenchFiles::write(const Results& results, Outputs& outputs, bool is_final) const {
  const auto is_due = [&](const std::optional<std::string>& name) {
    return name && (is_final || !system::is_stream(*name));
  };
  if (is_due(json)) outputs.write(*json, bench::to_json(results));
  if (is_due(csv)) outputs.write(*csv, bench::to_csv(results));
  if (is_due(html)) outputs.write(*html, bench::to_html(results));
  outputs.commit();
}

void print_results(const Results& results, bool json) {
  if (json) return print(bench::to_json(results));
  print_table(table_of(results));
  print("\n");
  print_peers(results);
  for (const bench::DeviceRecord& device : results.devices) {
    std::string line = device.info.id + " is " + device.info.name;
    if (device.tuning && !device.tuning->empty()) line += ", tuned";
    if (device.bandwidth_gb_s) line += ", " + bench::brief(*device.bandwidth_gb_s) + " GB/s";
    if (device.energy) line += "; energy " + *device.energy;
    print(bench::printable(line) + '\n');
    const auto left_out =
        std::ranges::count(results.skipped, device.info.id, &bench::Failure::device);
    if (left_out == 0) continue;
    print(detail::concat("  It had no time for ", counted(left_out, "more workload"),
                         ", which the files list; see --seconds and --only.\n"));
  }
  for (const std::string& line : bench::caveats(results)) print(line + '\n');
  const auto compared = std::ranges::count_if(bench::group_by_workload(results),
                                              [](const auto& group) { return group.size() > 1; });
  if (compared > 0 && results.mismatches.empty())
    print("The checksums agree on the " + counted(compared, "workload") +
          " that could be compared.\n");
}

void report_faults(const Results& results) {
  for (const bench::Failure& failure : results.failures) {
    report_error(bench::printable(bench::describe_failure(failure)));
  }
  for (const std::string& line : bench::describe_mismatches(results)) {
    report_error(bench::printable(line));
  }
}

}  // namespace bifovea::cli
