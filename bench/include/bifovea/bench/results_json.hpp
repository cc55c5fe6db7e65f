// The stored form of the results, which docs/reference/file-formats.md describes.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <bifovea/bench/results.hpp>

namespace bifovea::bench {

std::string to_json(const Results& results);

/// Throws a FileError that names the place of any fault.
Results parse_results(std::string_view json);
/// One item of `peers`, likewise.
Peer parse_peer(std::string_view json);

const char* kind_name(DeviceKind kind);
nlohmann::ordered_json device_json(const DeviceInfo& device);
nlohmann::ordered_json device_json(const DeviceRecord& device);

}  // namespace bifovea::bench
