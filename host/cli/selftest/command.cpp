#include <nlohmann/json.hpp>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/results_json.hpp>
#include <bifovea/bench/selftest.hpp>

#include "cli/bench/options.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "io/cascades/cascade_file.hpp"

namespace bifovea::cli {
namespace {

using bench::Check;
using nlohmann::ordered_json;

constexpr int name_width = 19;

const char* status_of(const Check& check) {
  if (!check.error.empty()) return "error";
  return check.passed() ? "ok" : "wrong";
}

/// All that the JSON says of the device, as a bug report needs it.
void print_heading(const ordered_json& device) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& entry : device.items()) {
    const ordered_json& value = entry.value();
    rows.push_back({entry.key(), value.is_string() ? value.get<std::string>() : value.dump()});
  }
  print_table(rows);
  print("\n");
}

void print_check(const Check& check) {
  std::string outcome = "ok";
  if (!check.error.empty()) {
    outcome = "ERROR: " + check.error;
  } else if (!check.passed()) {
    outcome = "WRONG: the checksum is " + check.found + ", not " + check.expected;
  }
  print(detail::concat(std::left, std::setw(name_width), check.algorithm, std::right, std::setw(6),
                       fixed(check.milliseconds / 1000, 2), " s  ", outcome, '\n'));
}

ordered_json check_json(const Check& check) {
  ordered_json object{{"algorithm", check.algorithm},
                      {"status", status_of(check)},
                      {"expected", check.expected},
                      {"ms", check.milliseconds}};
  if (check.error.empty()) {
    object["checksum"] = check.found;
  } else {
    object["reason"] = check.error;
  }
  return object;
}

/// Each line is printed as it is known, so that a driver's crash leaves a report up to there.
ExitStatus run(const BenchChoice& choice, const CommonOptions& common) {
  const auto workloads =
      bench::select_workloads(bench::selftest_workloads(io::built_in_model_bytes()), choice.only);
  const Device device = Device::open(common.device, choice.device_options());
  const ordered_json described = bench::device_json(bench::record_of(device));
  if (!common.json) print_heading(described);

  ordered_json checks = ordered_json::array();
  int wrong = 0;
  ProgressBar progress(workloads.size());
  for (const bench::Workload& workload : workloads) {
    progress.start_step(workload.name);
    const Check check = bench::check(workload, device);
    wrong += check.passed() ? 0 : 1;
    checks.push_back(check_json(check));
    if (!common.json) print_check(check);
  }
  const std::string all = counted(std::ssize(workloads), "check");
  if (common.json) {
    print_json({{"device", device.info().id},
                {"passed", wrong == 0},
                {"devices", ordered_json::array({described})},
                {"checks", checks}});
  } else if (wrong == 0) {
    print("\n" + all + " passed.\n");
  }
  if (wrong == 0) return done;
  report_error(detail::concat(wrong, " of ", all, " failed on ", device.info().id,
                              "; put all of this output in a bug report"));
  return failed;
}

}  // namespace

Command add_selftest_command(CLI::App& app) {
  auto choice = std::make_shared<BenchChoice>();
  CLI::App* parser =
      app.add_subcommand("selftest", "Check every algorithm on a device against known results");
  parser->footer("Example:\n  bifovea selftest --device opencl");
  choice->add_options(*parser);
  return {parser, [choice](const CommonOptions& common) { return run(*choice, common); }};
}

}  // namespace bifovea::cli
