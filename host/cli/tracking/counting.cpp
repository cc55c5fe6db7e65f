#include "cli/tracking/counting.hpp"

#include <nlohmann/json.hpp>

#include "cli/common/numbers.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

/// Nothing unless it is pairs of numbers, between commas.
std::vector<Corner> parse_corners(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view word : split(text, ',')) {
    const auto number =
        parse_decimal(word.substr(std::min(word.find_first_not_of(' '), word.size())));
    if (!number) return {};
    numbers.push_back(*number);
  }
  std::vector<Corner> corners;
  for (std::size_t i = 0; numbers.size() % 2 == 0 && i < numbers.size(); i += 2)
    corners.push_back({numbers[i], numbers[i + 1]});
  return corners;
}

}  // namespace

void CountingFlags::add_to(CLI::App& parser) {
  parser.add_option("--line", lines, "Count the tracks that cross this line; may be repeated")
      ->type_name("X1,Y1,X2,Y2")
      ->allow_extra_args(false);
  parser
      .add_option("--zone", zones, "Count those that enter and leave this polygon; may be repeated")
      ->type_name("X1,Y1,X2,Y2,X3,Y3...")
      ->allow_extra_args(false);
  parser
      .add_option("--events", events, "Each of those events as a JSON line; - is standard output")
      ->type_name("FILE");
}

TrackCounter CountingFlags::counter() const {
  if (events && !has_borders()) throw ParameterError("--events needs a --line or a --zone");
  std::vector<CountingLine> parsed_lines;
  for (const std::string& text : lines) {
    const std::vector<Corner> ends = parse_corners(text);
    if (ends.size() != 2)
      throw ParameterError(
          concat("--line must be its two ends, like 384,0,384,576, not \"", text, '"'));
    parsed_lines.push_back({ends[0], ends[1]});
  }
  std::vector<CountingZone> parsed_zones;
  for (const std::string& text : zones) {
    if (parsed_zones.emplace_back(parse_corners(text)).size() >= 3) continue;
    throw ParameterError(concat(
        "--zone must be three or more corners, like 0,0,200,0,200,100,0,100, not \"", text, '"'));
  }
  return TrackCounter(std::move(parsed_lines), std::move(parsed_zones));
}

std::string event_rows(std::span<const TrackEvent> events, double time,
                       const std::optional<std::string>& input) {
  std::string rows;
  for (const TrackEvent& event : events) {
    nlohmann::ordered_json row = nlohmann::ordered_json::object();
    if (input) row["input"] = *input;
    row.update(
        {{"frame", event.frame}, {"time", time}, {"id", event.id}, {"event", name_of(event.kind)}});
    row[event.kind == TrackEvent::cross ? "line" : "zone"] = event.place;
    if (event.kind == TrackEvent::cross) row["direction"] = name_of(event.direction);
    rows += row.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  }
  return rows;
}

void add_totals(nlohmann::ordered_json& result, const TrackCounter& counter) {
  const TrackCounts counts = counter.counts();
  for (std::size_t i = 0; i < counts.lines.size(); ++i) {
    const auto [one, other] = counter.lines()[i].directions();
    const auto [to_one, to_other] = counts.lines[i];
    result["lines"].push_back(
        {{"crossings", to_one + to_other}, {name_of(one), to_one}, {name_of(other), to_other}});
  }
  for (const TrackCounts::OfZone& zone : counts.zones)
    result["zones"].push_back(
        {{"entered", zone.entered}, {"left", zone.left}, {"inside", zone.inside()}});
}

std::string totals_text(const TrackCounter& counter, const std::string& lead) {
  const TrackCounts counts = counter.counts();
  std::string text;
  for (std::size_t i = 0; i < counts.lines.size(); ++i) {
    const auto [one, other] = counter.lines()[i].directions();
    const auto [to_one, to_other] = counts.lines[i];
    text += concat(lead, "line ", i, ": ", to_one + to_other, " crossed, ", to_one, " going ",
                   name_of(one), " and ", to_other, " going ", name_of(other), '\n');
  }
  for (std::size_t i = 0; i < counts.zones.size(); ++i) {
    const TrackCounts::OfZone& zone = counts.zones[i];
    text += concat(lead, "zone ", i, ": ", zone.entered, " entered, ", zone.left, " left, ",
                   zone.inside(), " inside\n");
  }
  return text;
}

}  // namespace bifovea::cli
