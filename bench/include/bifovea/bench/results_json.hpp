// The stored form of the results, which docs/bench.md describes.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include <bifovea/bench/results.hpp>

namespace bifovea::bench {

std::string to_json(const Results& results);

/// Throws a FileError that names the file, and the place of any fault in it.
Results read_results(const std::filesystem::path& file);

const char* kind_name(DeviceKind kind);
nlohmann::ordered_json device_json(const DeviceInfo& device);
nlohmann::ordered_json device_json(const DeviceRecord& device);

}  // namespace bifovea::bench
