#pragma once

#include <nlohmann/json_fwd.hpp>

#include <bifovea/bench/tuner.hpp>

namespace bifovea::cli {

/// A device's tuning file as it stands, and the findings that led to it, if this run had any.
struct TuneReport {
  DeviceInfo device;
  std::filesystem::path file;
  detail::StoredTuning stored;
  std::vector<tuner::Finding> findings = {};
};

nlohmann::ordered_json tune_json(const TuneReport& report);
void print_tune_text(const TuneReport& report, bool every_attempt);

/// Tells of each candidate that failed or gave other bits. False if the device is at fault.
bool report_troubles(const tuner::Finding& finding);

}  // namespace bifovea::cli
