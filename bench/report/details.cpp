// Every figure, for the reader who wants to check one.
#include <algorithm>
#include <cmath>

#include <bifovea/bench/results_json.hpp>

#include "report/sections.hpp"

namespace bifovea::bench {
namespace {

using detail::concat;

std::string shapes_of(const DeviceRecord& device) {
  if (!device.tuning) return {};
  std::string choices;
  for (const auto& [name, value] : *device.tuning) choices += concat(' ', name, '=', value);
  return choices.empty() ? "the defaults" : "tuned:" + choices;
}

Markup device_card(const DeviceRecord& device, const Roster& roster) {
  const DeviceInfo& info = device.info;
  const std::string bandwidth =
      device.bandwidth_gb_s ? brief(*device.bandwidth_gb_s) + " GB/s, measured" : "";
  const Markup facts =
      term("id", info.id) + term("name", info.name) +
      term("kind", concat(kind_name(info.kind), ", ", info.compute_units, " units, ",
                          brief(static_cast<double>(info.memory_bytes) / (1 << 30)), " GiB")) +
      term("driver", info.driver) + term("bandwidth", bandwidth) +
      term("launch",
           device.launch_ms ? brief(1000 * *device.launch_ms) + " µs, with the wait for it" : "") +
      term("energy", device.energy) + term("processor", device.processor) +
      term("system", device.system) +
      term("bifovea", concat(device.bifovea_version.value_or(""), ", ", device.kernels.value_or(""),
                             " kernels")) +
      term("shapes", shapes_of(device)) + term("date", device.date) + term("file", device.file);
  return tag("figure", tag("figcaption", roster.label(info.id)) + tag("dl", facts));
}

Markup result_row(const Measurement& result, const ResultGroup& group, const Roster& roster) {
  const Times& times = result.times;
  Markup name = &result == group.front() ? result.workload : "";
  if (!name.empty() && roster.results.inputs == "mixed" && !result.is_sized()) {
    name += " " + tag("small", result.inputs.value_or(""));
  }
  Cells cells{name,
              roster.label(result.device),
              tag("b", brief(times.median_ms)),
              brief(times.min_ms),
              brief(times.p90_ms),
              std::to_string(times.runs)};
  if (roster.results.comparisons) {
    const Comparison* comparison = comparison_of(result, roster.results);
    cells.emplace_back(comparison != nullptr ? brief(comparison->ratio) : "");
  }
  for (const Column& column : detail_columns()) cells.emplace_back(column.text(result));
  cells.push_back(tag("code", result.checksum, checksums_agree(group) ? "" : "bad"));
  return row_of("td", cells);
}

Markup figures_table(const Roster& roster, bool sized) {
  Markup bodies;
  for (const ResultGroup& group : roster.groups) {
    if (group.front()->is_sized() != sized) continue;
    Markup rows;
    for (const Measurement* result : group) rows += result_row(*result, group, roster);
    bodies += tag("tbody", rows);
  }
  if (bodies.empty()) return {};
  Cells titles{"workload", "device", "median ms", "min ms", "p90 ms", "runs"};
  if (roster.results.comparisons) titles.emplace_back("x first file");
  for (const Column& column : detail_columns()) titles.emplace_back(column.title);
  titles.emplace_back("checksum");
  return element("div", {{"class", "scroll"}, {"tabindex", "0"}},
                 tag("table", tag("thead", row_of("th", titles)) + bodies));
}

/// A row for each kernel, and a column for each device.
Markup kernel_table(const ResultGroup& group, const Roster& roster) {
  Cells titles{"kernel"};
  std::vector<std::string> names;
  for (const Measurement* result : group) {
    titles.push_back(roster.label(result->device));
    for (const KernelTime& kernel : result->kernels.value_or(std::vector<KernelTime>())) {
      if (std::ranges::count(names, kernel.name) == 0) names.push_back(kernel.name);
    }
  }
  if (names.empty()) return {};
  Markup rows = row_of("th", titles);
  for (const std::string& name : names) {
    Cells cells{name};
    for (const Measurement* result : group) {
      Markup& cell = cells.emplace_back();
      for (const KernelTime& kernel : result->kernels.value_or(std::vector<KernelTime>())) {
        if (kernel.name != name) continue;
        const double launches = std::round(10 * kernel.launches) / 10;
        if (launches != 1) cell = tag("small", concat('(', launches, ") "));
        cell += brief(kernel.milliseconds);
      }
    }
    rows += row_of("td", cells);
  }
  return tag("div", tag("table", rows), "scroll");
}

}  // namespace

Markup device_cards(const Roster& roster) {
  Markup cards;
  for (const DeviceRecord& device : roster.results.devices) cards += device_card(device, roster);
  return tag("div", cards, "cards");
}

Markup all_figures(const Roster& roster) {
  Markup skipped;
  for (const auto& [workload, device, reason] : roster.results.skipped) {
    skipped +=
        tag("li", concat(workload, device ? " on " + roster.name(*device) : "", ": ", reason));
  }
  const Markup named = figures_table(roster, false);
  const Markup sized = figures_table(roster, true);
  return folded("Named workloads", named) + folded("Every algorithm at each size", sized) +
         folded(concat("Not run: ", roster.results.skipped.size()),
                skipped.empty() ? skipped : tag("ul", skipped));
}

Markup peer_table(const Roster& roster) {
  std::vector<Cells> rows;
  for (const Peer& peer : all_peers(roster.results)) {
    for (const PeerTime& time : peer.times) {
      rows.push_back({time.workload, peer.name, tag("b", brief(time.times.median_ms)),
                      brief(time.times.min_ms), std::to_string(time.times.runs),
                      peer.hardware.value_or(""), time.note.value_or("")});
    }
  }
  return folded("The peers",
                table({"workload", "peer", "median ms", "min ms", "runs", "on", "note"}, rows));
}

Markup kernel_tables(const Roster& roster) {
  Markup named;
  Markup sized;
  for (const ResultGroup& group : roster.groups) {
    (group.front()->is_sized() ? sized : named) +=
        folded(group.front()->workload, kernel_table(group, roster));
  }
  const auto cards = [](const Markup& list) {
    return list.empty() ? list : tag("div", list, "cards");
  };
  return folded("Named workloads", cards(named)) +
         folded("Every algorithm at each size", cards(sized));
}

}  // namespace bifovea::bench
