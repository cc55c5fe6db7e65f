#include <bifovea/bench/igpu_estimates.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <sstream>

#include <bifovea/error.hpp>
#include <bifovea/internal/text.hpp>

#include "igpu_estimates_csv.hpp"

namespace bifovea::bench {
namespace {

std::vector<std::string> cells_of(std::string line) {
  if (line.ends_with('\r')) line.pop_back();
  std::vector<std::string> cells;
  std::istringstream text(line);
  for (std::string cell; std::getline(text, cell, ',');) cells.push_back(cell);
  return cells;
}

std::optional<double> positive_number(const std::string& cell) {
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  const bool is_number = error == std::errc() && end == cell.data() + cell.size();
  return is_number && std::isfinite(value) && value > 0 ? std::optional(value) : std::nullopt;
}

}  // namespace

std::vector<IgpuEstimate> parse_igpu_estimates(std::string_view csv) {
  std::istringstream lines{std::string(csv)};
  std::string line;
  int number = 1;
  const auto fault = [&](const auto&... words) {
    return FileError(detail::concat("line ", number, " of the estimates: ", words...));
  };
  std::string heading = "workload";
  for (const std::string& igpu : igpu_names) heading += ',' + igpu;
  std::getline(lines, line);
  if (cells_of(line) != cells_of(heading)) throw fault("the heading must be ", heading);

  std::vector<IgpuEstimate> rows;
  while (std::getline(lines, line)) {
    ++number;
    const std::vector<std::string> cells = cells_of(line);
    if (cells.size() != 1 + igpu_names.size())
      throw fault("a row must have a workload and ", igpu_names.size(), " times");
    if (std::ranges::count(rows, cells[0], &IgpuEstimate::workload) > 0)
      throw fault(cells[0], " has a row already");
    IgpuEstimate& row = rows.emplace_back(IgpuEstimate{cells[0]});
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const std::optional<double> time = positive_number(cells[i]);
      if (!time) throw fault('"', cells[i], "\" is not a positive number of milliseconds");
      row.milliseconds[igpu_names[i - 1]] = *time;
    }
  }
  return rows;
}

std::vector<IgpuEstimate> igpu_estimates() {
  return parse_igpu_estimates(igpu_estimates_csv());
}

/// The name tells a real one from an Intel CPU that stands in for one.
bool is_intel_igpu(const DeviceInfo& device) {
  return device.kind == DeviceKind::gpu && device.unified_memory &&
         detail::contains(device.vendor, "Intel") &&
         (detail::contains(device.name, "Graphics") || detail::contains(device.name, "Arc"));
}

/// Lunar Lake has fewer units than an Iris Xe, but wider ones, so only its name tells them apart.
std::string nearest_igpu(const DeviceInfo& device) {
  constexpr int most_units_like_a_uhd = 48;
  if (detail::contains(device.name, "Arc")) return "lunar-lake";
  return device.compute_units > most_units_like_a_uhd ? "iris-xe" : "uhd-620";
}

}  // namespace bifovea::bench
