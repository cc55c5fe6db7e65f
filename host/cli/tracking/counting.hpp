// What `bifovea motion` and `bifovea track` share: lines, zones, their events and their totals.
#pragma once

#include <bifovea/track_counter.hpp>
#include <nlohmann/json_fwd.hpp>

#include "cli/outputs/row_file.hpp"

namespace bifovea::cli {

struct CountingFlags {
  void add_to(CLI::App& parser);

  [[nodiscard]] bool has_borders() const { return !lines.empty() || !zones.empty(); }
  /// Throws a ParameterError that names the flag.
  [[nodiscard]] TrackCounter counter() const;

  std::vector<std::string> lines, zones;
  std::optional<std::string> events;
};

/// A JSON line for each. `input` is named if there are several.
std::string event_rows(std::span<const TrackEvent> events, double time,
                       const std::optional<std::string>& input);

/// Adds `lines` and `zones`, if there are any.
void add_totals(nlohmann::ordered_json& result, const TrackCounter& counter);
/// A line of text for each line and zone, after `lead`.
std::string totals_text(const TrackCounter& counter, const std::string& lead = {});

}  // namespace bifovea::cli
