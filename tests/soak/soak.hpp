// Long runs and large inputs. Each check prints a line for each thing that it tries, and returns
// whether all were right. A fault of the device is thrown.
#pragma once

#include <map>
#include <string>

#include <bifovea/runtime.hpp>

namespace bifovea::soak {

/// By workload. The first device to run one sets its checksum for the others.
using Checksums = std::map<std::string, std::string>;

/// Every algorithm `repeats` times, shared among eight threads, gives one checksum. Those
/// named in `left_out` are not run.
bool check_repeats(const Device& device, int repeats, const std::vector<std::string>& left_out,
                   Checksums& checksums);

/// Host and device memory stay flat over a long video.
bool check_memory(const Device& device, int frames);

/// Algorithms stay right where their working memory is about `bytes`.
bool check_huge(const Device& device, std::size_t bytes);

/// Prints every algorithm's time and memory at `usual`, and at ten times the pixels.
void show_growth(const Device& device, Size usual);

/// Prints one line, and returns `passed`.
bool report(bool passed, const std::string& name, const std::string& detail);

}  // namespace bifovea::soak
