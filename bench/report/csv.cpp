#include <bifovea/bench/csv.hpp>

#include <algorithm>
#include <map>

#include <bifovea/bench/figures.hpp>

#include <bifovea/internal/text.hpp>

namespace bifovea::bench {
namespace {

using Row = std::map<std::string, std::string>;

const std::vector<std::string> csv_titles{"workload",
                                          "device",
                                          "status",
                                          "median_ms",
                                          "min_ms",
                                          "p90_ms",
                                          "runs",
                                          "checksum",
                                          "inputs",
                                          "width",
                                          "height",
                                          "with_transfers_ms",
                                          "cold_start_ms",
                                          "warm_start_ms",
                                          "peak_device_bytes",
                                          "bandwidth_share",
                                          "speed_up",
                                          "twin_scaled_from",
                                          "energy_mj",
                                          "kernels_ms",
                                          "ratio_to_baseline",
                                          "device_name",
                                          "driver",
                                          "bifovea_version",
                                          "reason"};

std::string cell(const std::string& text) {
  return detail::csv_text(printable(text));
}

template <class Number>
requires std::is_arithmetic_v<Number> std::string cell(Number number) {
  return detail::concat(number);
}

template <class Value>
std::string cell(const std::optional<Value>& value) {
  return value ? cell(*value) : "";
}

Row row_about(const std::string& workload, const std::optional<std::string>& device,
              const std::string& status, const Results& results) {
  Row row{{"workload", cell(workload)}, {"device", cell(device)}, {"status", cell(status)}};
  for (const DeviceRecord& record : results.devices) {
    if (record.info.id != device) continue;
    row.insert({{"device_name", cell(record.info.name)},
                {"driver", cell(record.info.driver)},
                {"bifovea_version", cell(record.bifovea_version)}});
  }
  return row;
}

Row row_of(const Measurement& result, bool agrees, const Results& results) {
  Row row = row_about(result.workload, result.device, agrees ? "ok" : "mismatch", results);
  row.insert({{"median_ms", cell(result.times.median_ms)},
              {"min_ms", cell(result.times.min_ms)},
              {"p90_ms", cell(result.times.p90_ms)},
              {"runs", cell(result.times.runs)},
              {"checksum", cell(result.checksum)},
              {"inputs", cell(result.inputs)},
              {"width", cell(result.width)},
              {"height", cell(result.height)},
              {"cold_start_ms", cell(result.cold_start_ms)},
              {"warm_start_ms", cell(result.warm_start_ms)},
              {"peak_device_bytes", cell(result.peak_device_bytes)},
              {"bandwidth_share", cell(result.bandwidth_share)},
              {"speed_up", cell(result.speed_up)},
              {"energy_mj", cell(result.energy_mj)}});
  if (result.with_transfers) row["with_transfers_ms"] = cell(result.with_transfers->median_ms);
  if (result.reference) row["twin_scaled_from"] = cell(result.reference->scaled_from);
  if (result.kernels) {
    std::string list;
    for (const KernelTime& kernel : *result.kernels) {
      list += detail::concat(list.empty() ? "" : " ", kernel.name, ':', kernel.milliseconds);
    }
    row["kernels_ms"] = cell(list);
  }
  if (const Comparison* comparison = comparison_of(result, results)) {
    row["ratio_to_baseline"] = cell(comparison->ratio);
  }
  return row;
}

Row peer_row(const Peer& peer, const PeerTime& time) {
  return {{"workload", cell(time.workload)},
          {"device", cell(peer.id)},
          {"device_name", cell(peer.hardware)},
          {"driver", cell(peer.version)},
          {"status", cell(std::string("peer"))},
          {"median_ms", cell(time.times.median_ms)},
          {"min_ms", cell(time.times.min_ms)},
          {"p90_ms", cell(time.times.p90_ms)},
          {"runs", cell(time.times.runs)},
          {"inputs", cell(time.inputs)},
          {"reason", cell(time.note)}};
}

}  // namespace

std::string to_csv(const Results& results) {
  std::string text;
  const auto write = [&](Row row) {
    for (const std::string& title : csv_titles) {
      text += row[title] + (title == csv_titles.back() ? '\n' : ',');
    }
  };
  Row heading;
  for (const std::string& title : csv_titles) heading[title] = title;
  write(heading);
  for (const ResultGroup& group : group_by_workload(results)) {
    for (const Measurement* result : group) write(row_of(*result, checksums_agree(group), results));
  }
  for (const Peer& peer : all_peers(results)) {
    for (const PeerTime& time : peer.times) write(peer_row(peer, time));
  }
  for (const auto& [status, list] :
       {std::pair{"failed", &results.failures}, {"skipped", &results.skipped}}) {
    for (const Failure& failure : *list) {
      Row row = row_about(failure.workload, failure.device, status, results);
      row["reason"] = cell(failure.reason);
      write(row);
    }
  }
  return text;
}

}  // namespace bifovea::bench
