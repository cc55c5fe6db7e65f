// Each record's keys, once for both the writer and the reader. `field(key, member)` is called for
// each; a member that is optional may be absent.
#pragma once

#include <array>
#include <concepts>

#include <bifovea/bench/results.hpp>

namespace bifovea::bench {

inline constexpr const char* format_name = "bifovea-bench";
/// It rises only when a key goes, or changes its meaning.
inline constexpr int format_version = 1;

/// In the order of the values.
constexpr std::array<const char*, 3> names_of(DeviceKind /*type*/) {
  return {"gpu", "cpu", "other"};
}
constexpr std::array<const char*, 4> names_of(LaneSupport /*type*/) {
  return {"emulated", "khronos", "intel", "nvidia"};
}

template <class Given, class Record>
concept MaybeConst = std::same_as<std::remove_const_t<Given>, Record>;

void each_field(MaybeConst<DeviceInfo> auto& device, const auto& field) {
  field("id", device.id);
  field("name", device.name);
  field("backend", device.backend);
  field("vendor", device.vendor);
  field("driver", device.driver);
  field("kind", device.kind);
  field("compute_units", device.compute_units);
  field("memory_bytes", device.memory_bytes);
  field("unified_memory", device.unified_memory);
  field("max_group_size", device.max_group_size);
  field("local_memory_bytes", device.local_memory_bytes);
  field("sub_groups", device.lane_support);
}

void each_field(MaybeConst<DeviceRecord> auto& device, const auto& field) {
  each_field(device.info, field);
  field("bifovea_version", device.bifovea_version);
  field("kernels", device.kernels);
  field("system", device.system);
  field("processor", device.processor);
  field("date", device.date);
  field("tuning", device.tuning);
  field("bandwidth_gb_s", device.bandwidth_gb_s);
  field("energy", device.energy);
  field("file", device.file);
  field("launch_ms", device.launch_ms);
}

void each_field(MaybeConst<Times> auto& times, const auto& field) {
  field("median_ms", times.median_ms);
  field("min_ms", times.min_ms);
  field("p90_ms", times.p90_ms);
  field("runs", times.runs);
}

void each_field(MaybeConst<KernelTime> auto& kernel, const auto& field) {
  field("name", kernel.name);
  field("launches", kernel.launches);
  field("ms", kernel.milliseconds);
  field("bytes", kernel.bytes);
}

void each_field(MaybeConst<ReferenceTime> auto& reference, const auto& field) {
  field("ms", reference.milliseconds);
  field("scaled_from", reference.scaled_from);
  field("checksum", reference.checksum);
}

void each_field(MaybeConst<Measurement> auto& result, const auto& field) {
  field("workload", result.workload);
  field("device", result.device);
  each_field(result.times, field);
  field("checksum", result.checksum);
  field("inputs", result.inputs);
  field("algorithm", result.algorithm);
  field("width", result.width);
  field("height", result.height);
  field("with_transfers", result.with_transfers);
  field("cold_start_ms", result.cold_start_ms);
  field("warm_start_ms", result.warm_start_ms);
  field("peak_device_bytes", result.peak_device_bytes);
  field("frame_bytes", result.frame_bytes);
  field("bandwidth_share", result.bandwidth_share);
  field("twin", result.reference);
  field("speed_up", result.speed_up);
  field("energy_mj", result.energy_mj);
  field("kernels", result.kernels);
  field("title", result.title);
  field("images", result.images);
  field("note", result.note);
}

void each_field(MaybeConst<Failure> auto& failure, const auto& field) {
  field("workload", failure.workload);
  field("reason", failure.reason);
  field("device", failure.device);
}

void each_field(MaybeConst<Comparison> auto& comparison, const auto& field) {
  field("workload", comparison.workload);
  field("device", comparison.device);
  field("baseline", comparison.baseline);
  field("ratio", comparison.ratio);
}

void each_field(MaybeConst<PeerTime> auto& time, const auto& field) {
  field("workload", time.workload);
  each_field(time.times, field);
  field("inputs", time.inputs);
  field("note", time.note);
  field("checksum", time.checksum);
}

void each_field(MaybeConst<Peer> auto& peer, const auto& field) {
  field("id", peer.id);
  field("name", peer.name);
  field("version", peer.version);
  field("hardware", peer.hardware);
  field("missing", peer.missing);
  field("devices", peer.devices);
  field("results", peer.times);
  field("failures", peer.failures);
}

void each_field(MaybeConst<Results> auto& results, const auto& field) {
  field("inputs", results.inputs);
  field("kernels", results.kernels);
  field("devices", results.devices);
  field("results", results.measurements);
  field("skipped", results.skipped);
  field("failures", results.failures);
  field("mismatches", results.mismatches);
  field("comparisons", results.comparisons);
  field("peers", results.peers);
}

template <class Type, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

}  // namespace bifovea::bench
