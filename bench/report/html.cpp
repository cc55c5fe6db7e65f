#include <bifovea/bench/html.hpp>

#include <algorithm>
#include <cmath>

#include <bifovea/bench/figures.hpp>
#include <bifovea/bench/results_json.hpp>

#include "report/charts.hpp"
#include "report/style.hpp"

namespace bifovea::bench {
namespace {

using detail::concat;

Markup term(const char* name, const std::optional<std::string>& meaning) {
  return meaning && !meaning->empty() ? tag("dt", name) + tag("dd", *meaning) : Markup();
}

/// Nothing if there is no content.
Markup section(const char* id, const char* title, const Markup& lead, const Markup& content) {
  if (content.empty()) return {};
  return element("section", {{"id", id}},
                 tag("h2", title) + (lead.empty() ? lead : tag("p", lead)) + content);
}

Markup verdict(const Results& results) {
  Markup faults;
  for (const std::string& line : describe_mismatches(results)) faults += tag("li", line);
  for (const Failure& failure : results.failures) faults += tag("li", describe_failure(failure));
  if (!faults.empty()) return tag("ul", faults, "bad");
  const std::vector<Peers> groups = group_peers(results);
  const auto shared = std::ranges::count_if(groups, [](const Peers& it) { return it.size() > 1; });
  if (shared == 0) return tag("p", "No workload ran on two devices, so none was compared.");
  return tag("p",
             concat("Every device gave the same bits, in each workload that ran on more than one (",
                    shared, " of ", groups.size(), ")."),
             "good");
}

std::string shapes_of(const DeviceRecord& device) {
  if (!device.tuning) return {};
  std::string choices;
  for (const auto& [name, value] : *device.tuning) choices += concat(' ', name, '=', value);
  return choices.empty() ? "the defaults" : "tuned:" + choices;
}

Markup device_card(const DeviceRecord& device, const Results& results) {
  const DeviceInfo& info = device.info;
  const std::string bandwidth =
      device.bandwidth_gb_s ? brief(*device.bandwidth_gb_s) + " GB/s, measured" : "";
  const Markup facts =
      term("name", info.name) +
      term("kind", concat(kind_name(info.kind), ", ", info.compute_units, " units, ",
                          brief(static_cast<double>(info.memory_bytes) / (1 << 30)), " GiB")) +
      term("driver", info.driver) + term("bandwidth", bandwidth) + term("energy", device.energy) +
      term("processor", device.processor) + term("system", device.system) +
      term("bifovea", concat(device.bifovea_version.value_or(""), ", ", device.kernels.value_or(""),
                             " kernels")) +
      term("shapes", shapes_of(device)) + term("date", device.date) + term("file", device.file);
  return tag("figure", tag("figcaption", device_label(info.id, results)) + tag("dl", facts));
}

Markup row_of(const char* cell, const std::vector<Markup>& contents) {
  Markup cells;
  for (const Markup& content : contents) cells += tag(cell, content);
  return tag("tr", cells);
}

Markup result_row(const Measurement& result, const Peers& peers, const Results& results) {
  const Times& times = result.times;
  Markup name = &result == peers.front() ? result.workload : "";
  if (!name.empty() && results.inputs == "mixed" && !result.is_sized()) {
    name += " " + tag("small", result.inputs.value_or(""));
  }
  std::vector<Markup> cells{name,
                            device_label(result.device, results),
                            tag("b", brief(times.median_ms)),
                            brief(times.min_ms),
                            brief(times.p90_ms),
                            std::to_string(times.runs)};
  if (results.comparisons) {
    const Comparison* comparison = comparison_of(result, results);
    cells.emplace_back(comparison != nullptr ? brief(comparison->ratio) : "");
  }
  for (const Column& column : detail_columns()) cells.emplace_back(column.text(result));
  cells.push_back(tag("code", result.checksum, checksums_agree(peers) ? "" : "bad"));
  return row_of("td", cells);
}

Markup figures_table(const Results& results, bool sized) {
  Markup bodies;
  for (const Peers& peers : group_peers(results)) {
    if (peers.front()->is_sized() != sized) continue;
    Markup rows;
    for (const Measurement* result : peers) rows += result_row(*result, peers, results);
    bodies += tag("tbody", rows);
  }
  if (bodies.empty()) return {};
  std::vector<Markup> titles{"workload", "device", "median ms", "min ms", "p90 ms", "runs"};
  if (results.comparisons) titles.emplace_back("x first file");
  for (const Column& column : detail_columns()) titles.emplace_back(column.title);
  titles.emplace_back("checksum");
  return element("div", {{"class", "scroll"}, {"tabindex", "0"}},
                 tag("table", tag("thead", row_of("th", titles)) + bodies));
}

/// Nothing if there is no content.
Markup folded(const std::string& title, const Markup& content) {
  return content.empty() ? content : tag("details", tag("summary", title) + content);
}

Markup all_figures(const Results& results) {
  Markup skipped;
  for (const auto& [workload, device, reason] : results.skipped) {
    skipped += tag("li", concat(workload, device ? " on " + *device : "", ": ", reason));
  }
  const Markup named = figures_table(results, false);
  const Markup sized = figures_table(results, true);
  return named + (named.empty() ? sized : folded("Every algorithm at each size", sized)) +
         folded(concat("Not run: ", results.skipped.size()),
                skipped.empty() ? skipped : tag("ul", skipped));
}

/// A row for each kernel, and a column for each device.
Markup kernel_table(const Peers& peers, const Results& results) {
  std::vector<Markup> titles{"kernel"};
  std::vector<std::string> names;
  for (const Measurement* result : peers) {
    titles.push_back(device_label(result->device, results));
    for (const KernelTime& kernel : result->kernels.value_or(std::vector<KernelTime>())) {
      if (std::ranges::count(names, kernel.name) == 0) names.push_back(kernel.name);
    }
  }
  if (names.empty()) return {};
  Markup rows = row_of("th", titles);
  for (const std::string& name : names) {
    std::vector<Markup> cells{name};
    for (const Measurement* result : peers) {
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

Markup kernel_tables(const Results& results) {
  Markup named;
  Markup sized;
  for (const Peers& peers : group_peers(results)) {
    (peers.front()->is_sized() ? sized : named) +=
        folded(peers.front()->workload, kernel_table(peers, results));
  }
  const auto cards = [](const Markup& list) {
    return list.empty() ? list : tag("div", list, "cards");
  };
  return cards(named) +
         (named.empty() ? cards(sized) : folded("Every algorithm at each size", cards(sized)));
}

Markup glossary() {
  return tag(
      "dl",
      term("median", "Wall clock for one call, from inputs on the device to a complete result.") +
          term("+transfers", "The same from ordinary host memory, with the result brought back.") +
          term("cold, warm",
               "Building the algorithm and getting its first result, without and with bifovea's "
               "cache of programs. A driver's own cache shortens a cold start once it has seen "
               "the kernels, in this run or an earlier one.") +
          term("peak", "Device memory, with one frame's inputs and outputs.") +
          term("bandwidth",
               "Inputs read once and outputs written once, as a share of the measured rate of a "
               "copy. Scratch memory and models are not counted, so it is a lower bound.") +
          term("x reference",
               "The speed-up over the plain serial reference, which is written to be obvious and "
               "not "
               "to be fast.") +
          term("mJ", "Energy for one frame, of the whole card or processor, idle draw included."),
      "terms");
}

}  // namespace

std::string to_html(const Results& results) {
  Markup cards;
  Markup legend;
  for (const DeviceRecord& device : results.devices) {
    cards += device_card(device, results);
    legend += device_label(device.info.id, results);
  }
  Markup notes;
  for (const std::string& line : caveats(results)) notes += line + ' ';
  const Markup body =
      tag("h1", "bifovea benchmark") + element("div", {{"id", "verdict"}}, verdict(results)) +
      section("devices", "Devices", {}, tag("div", cards, "cards")) +
      section("side-by-side", "Side by side",
              "Time for one frame; left is faster, and each line is ten times the last. The dot is "
              "the median, the bar runs from the fastest call to the 90th percentile, and the "
              "ring includes transfers.",
              side_by_side_charts(results)) +
      section("sizes", "Time against image size", "On rendered scenes. " + legend,
              size_charts(results)) +
      section("figures", "Every figure", notes, all_figures(results)) +
      section(
          "kernels", "Time by kernel",
          "Milliseconds in one frame, with the launches in brackets if not one. They are by the "
          "device's own clock, in a run apart that stamps every launch.",
          kernel_tables(results)) +
      section("terms", "What the figures mean", {}, glossary());
  return concat(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>bifovea benchmark</title>
<style>)",
                report_style, "</style>\n", tag("body", body).source(), "\n</html>\n");
}

}  // namespace bifovea::bench
