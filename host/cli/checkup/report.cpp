#include "cli/checkup/report.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include <bifovea/bench/figures.hpp>
#include <bifovea/bench/results_json.hpp>
#include <bifovea/internal/text.hpp>

#include "cli/common/console.hpp"
#include "cli/selftest/report.hpp"

namespace bifovea::cli {
namespace {

using nlohmann::ordered_json;

constexpr const char* format_name = "bifovea-checkup";
/// It rises only when a key goes, or changes its meaning.
constexpr int format_version = 1;

const char* name_of(Checkup::State state) {
  constexpr std::array names{"unfinished", "interrupted", "finished"};
  return names.at(static_cast<std::size_t>(state));
}

ordered_json tuning_json(const CheckupTuning& tuning) {
  ordered_json object = tune_json(tuning.report);
  if (!object.contains("kernels")) object["kernels"] = ordered_json::array();
  object["not_tuned"] = tuning.not_tuned;
  if (tuning.error) object["error"] = *tuning.error;
  return object;
}

ordered_json time_json(const CheckupTime& time, const std::string& like) {
  ordered_json object{{"workload", time.estimate.workload}};
  const double estimate_ms = time.estimate.milliseconds.at(like);
  if (time.measurement) {
    const bench::Times& times = time.measurement->times;
    object.update({{"status", "ok"},
                   {"median_ms", times.median_ms},
                   {"min_ms", times.min_ms},
                   {"p90_ms", times.p90_ms},
                   {"runs", times.runs},
                   {"checksum", time.measurement->checksum},
                   {"ratio", times.median_ms / estimate_ms}});
  } else {
    object["status"] = time.error ? "error" : "skipped";
    object["reason"] = time.error.value_or(time.why_skipped);
  }
  object["estimate_ms"] = estimate_ms;
  for (const std::string& igpu : bench::igpu_names)
    object["estimates_ms"][igpu] = time.estimate.milliseconds.at(igpu);
  return object;
}

std::vector<std::string> time_row(const CheckupTime& time, const std::string& like) {
  const std::string& name = time.estimate.workload;
  const double estimate_ms = time.estimate.milliseconds.at(like);
  if (!time.measurement) {
    return {name, "-", bench::brief(estimate_ms), "-",
            time.error ? "failed" : "skipped: " + time.why_skipped};
  }
  const double measured_ms = time.measurement->times.median_ms;
  return {name, bench::brief(measured_ms), bench::brief(estimate_ms),
          bench::brief(measured_ms / estimate_ms)};
}

}  // namespace

ordered_json checkup_json(const Checkup& checkup) {
  const bool finished = checkup.state == Checkup::State::finished;
  ordered_json root{{"format", format_name},
                    {"format_version", format_version},
                    {"bifovea_version", bench::library_version()},
                    {"state", name_of(checkup.state)},
                    {"passed", finished && checkup.faults().empty()},
                    {"device", checkup.device.info.id},
                    {"devices", ordered_json::array({bench::device_json(checkup.device)})},
                    {"is_intel_igpu", bench::is_intel_igpu(checkup.device.info)},
                    {"like", checkup.like},
                    {"checks", ordered_json::array()}};
  for (const bench::Check& check : checkup.checks) root["checks"].push_back(check_json(check));
  if (checkup.tuning) root["tuning"] = tuning_json(*checkup.tuning);
  root["workloads"] = ordered_json::array();
  for (const CheckupTime& time : checkup.times)
    root["workloads"].push_back(time_json(time, checkup.like));
  return root;
}

void print_checkup_tuning(const CheckupTuning& tuning) {
  print("\n");
  print_tune_text(tuning.report, false);
  if (!tuning.error && !tuning.report.findings.empty())
    print("This run stored it, and later runs use it. bifovea tune --forget removes it.\n");
  if (!tuning.not_tuned.empty())
    print("Not tuned: " + listed(tuning.not_tuned) + ". bifovea tune has no time limit.\n");
}

void print_checkup_times(const Checkup& checkup) {
  if (checkup.times.empty()) return;
  std::vector<std::vector<std::string>> rows{{"workload", "measured ms", "estimated ms", "ratio"}};
  for (const CheckupTime& time : checkup.times) rows.push_back(time_row(time, checkup.like));
  print("\n");
  print_table(rows);
  print(detail::concat("\nThe estimates are those for ", checkup.like,
                       "; --like picks another. A ratio above 1 is slower than estimated.\n"));
  const DeviceInfo& device = checkup.device.info;
  if (bench::is_intel_igpu(device)) return;
  print(detail::concat(device.id, " is not an Intel iGPU, so the estimates are for other hardware.",
                       " --device picks another.\n"));
}

}  // namespace bifovea::cli
