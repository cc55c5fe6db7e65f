#include <bifovea/bench/figures.hpp>

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace bifovea::bench {
namespace {

using detail::concat;

template <class Number>
std::string scaled(const std::optional<Number>& value, double factor = 1) {
  return value ? brief(static_cast<double>(*value) * factor) : "";
}

}  // namespace

std::string brief(double value) {
  const int leading = value > 0 ? static_cast<int>(std::floor(std::log10(value * 1.0005))) : 2;
  const double unit = std::pow(10.0, std::max(leading - 2, 0));
  if (unit > 1) value = std::round(value / unit) * unit;
  return concat(std::fixed, std::setprecision(std::clamp(2 - leading, 0, 4)), value);
}

const std::vector<Column>& detail_columns() {
  using Result = const Measurement&;
  static const std::vector<Column> columns{
      {"+transfers ms",
       [](Result it) { return it.with_transfers ? brief(it.with_transfers->median_ms) : ""; }},
      {"cold ms", [](Result it) { return scaled(it.cold_start_ms); }},
      {"warm ms", [](Result it) { return scaled(it.warm_start_ms); }},
      {"peak MB", [](Result it) { return scaled(it.peak_device_bytes, 1e-6); }},
      {"bandwidth %", [](Result it) { return scaled(it.bandwidth_share, 100); }},
      {"mJ", [](Result it) { return scaled(it.energy_mj); }}};
  return columns;
}

const Comparison* comparison_of(const Measurement& result, const Results& results) {
  if (!results.comparisons) return nullptr;
  for (const Comparison& one : *results.comparisons) {
    if (one.workload == result.workload && one.device == result.device) return &one;
  }
  return nullptr;
}

std::vector<PeerResult> peer_results(const Measurement& ours, const Results& results) {
  std::vector<PeerResult> found;
  for (const Peer& peer : all_peers(results)) {
    if (std::ranges::count(peer.devices, ours.device) == 0) continue;
    for (const PeerTime& time : peer.times) {
      if (time.workload == ours.workload && time.inputs == ours.inputs)
        found.push_back({&peer, &time});
    }
  }
  std::ranges::stable_sort(found, {}, [](PeerResult it) { return it.time->times.median_ms; });
  return found;
}

std::vector<std::string> describe_peers(const Results& results) {
  std::vector<std::string> lines;
  const auto was_timed = [&](const std::string& name) {
    return std::ranges::any_of(all_peers(results),
                               [&](const Peer& it) { return it.name == name && !it.missing; });
  };
  for (const Peer& peer : all_peers(results)) {
    if (peer.missing && was_timed(peer.name)) continue;  // In another of the merged runs.
    std::string line = peer.missing ? peer.name + " was not timed: " + *peer.missing
                                    : concat(peer.name, " is version ", peer.version.value_or("?"),
                                             ", on ", peer.hardware.value_or("?"));
    for (const Failure& failure : peer.failures)
      line += concat(". It gave no figure for ", failure.workload, ": ", failure.reason);
    if (std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
  return lines;
}

std::string describe_checksums(const ResultGroup& group) {
  std::string text;
  std::optional<std::string> reference;
  for (const Measurement* result : group) {
    text += concat(text.empty() ? "" : ", ", result->checksum, " on ", result->device);
    if (result->reference && result->reference->checksum) reference = result->reference->checksum;
  }
  return reference ? concat(text, ", ", *reference, " from the serial reference") : text;
}

std::vector<std::string> describe_mismatches(const Results& results) {
  const std::vector<ResultGroup> groups = group_by_workload(results);
  std::vector<std::string> lines;
  for (const std::string& workload : results.mismatches) {
    lines.push_back("the outputs of " + workload + " differ");
    for (const ResultGroup& group : groups) {
      if (group.front()->workload != workload || checksums_agree(group)) continue;
      lines.back() += ": " + describe_checksums(group);
    }
  }
  return lines;
}

std::string describe_failure(const Failure& failure) {
  return concat(failure.workload, " failed", failure.device ? " on " + *failure.device : "", ": ",
                failure.reason);
}

std::vector<std::string> caveats(const Results& results) {
  const auto any = [&](bool (*holds)(const Measurement&)) {
    return std::ranges::any_of(results.measurements, holds);
  };
  std::vector<std::string> lines;
  if (any([](const Measurement& it) { return !it.is_sized() && it.inputs == "rendered"; })) {
    lines.emplace_back(
        "Rendered scenes stand in for the named workloads' real inputs; see --data.");
  }
  if (any([](const Measurement& it) { return !it.is_video() && it.times.runs < least_runs; })) {
    lines.push_back(concat("A result of fewer than ", least_runs,
                           " runs was cut short to save time; see --seconds and --runs."));
  }
  return lines;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    const bool high_control = byte(i) == 0xc2 && i + 1 < text.size() && byte(i + 1) < 0xa0;
    shown += high_control || byte(i) < ' ' || byte(i) == 0x7f ? ' ' : text[i];
    if (high_control) ++i;
  }
  return shown;
}

}  // namespace bifovea::bench
