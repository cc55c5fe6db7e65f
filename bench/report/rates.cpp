// Tables with a column for each device.
#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "report/sections.hpp"

namespace bifovea::bench {
namespace {

/// Empty where the result has nothing to show.
using CellMaker = std::function<Markup(const Measurement&, const DeviceRecord&)>;

Markup table_by_device(const Roster& roster, const CellMaker& make) {
  Cells titles{"workload"};
  std::vector<Cells> rows;
  for (const ResultGroup& group : roster.groups) rows.push_back({roster.title(group)});
  for (const DeviceRecord* device : roster.contenders) {
    Cells column;
    for (const ResultGroup& group : roster.groups) {
      const Measurement* result = result_on(*device, group);
      column.push_back(result != nullptr ? make(*result, *device) : Markup());
    }
    if (std::ranges::all_of(column, &Markup::empty)) continue;
    titles.push_back(roster.label(device->info.id));
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(column[i]);
  }
  std::erase_if(rows, [](const Cells& row) {
    return std::all_of(row.begin() + 1, row.end(), std::mem_fn(&Markup::empty));
  });
  return table(titles, rows);
}

std::string per_second(double count, double milliseconds) {
  return brief(1000 * count / milliseconds) + " a second";
}

}  // namespace

Markup limits_table(const Roster& roster) {
  return table_by_device(roster, [&](const Measurement& result, const DeviceRecord& device) {
    if (!result.bandwidth_share || !is_featured({&result})) return Markup();
    const double launch_share = device.launch_ms.value_or(0) / result.times.median_ms;
    const auto part = [](const char* kind, double share) {
      const std::string width = detail::concat("width:", 100 * std::min(share, 1.0), '%');
      return element("i", {{"class", kind}, {"style", width}}, {});
    };
    const double percent = std::round(100 * (*result.bandwidth_share + launch_share));
    return tag("span", part("memory", *result.bandwidth_share) + part("launch", launch_share),
               "meter " + roster.colour_class(result.device)) +
           tag("span", percent < 1 ? "<1%" : detail::concat(percent, '%'), "share");
  });
}

Markup batch_table(const Roster& roster) {
  return table_by_device(roster, [](const Measurement& result, const DeviceRecord&) {
    if (!result.images) return Markup();
    return tag("b", per_second(*result.images, result.times.median_ms)) + " " +
           tag("small", brief(result.times.median_ms) + " ms", "energy");
  });
}

Markup video_table(const Roster& roster) {
  std::set<std::string> notes;
  const Markup rates = table_by_device(roster, [&](const Measurement& result, const DeviceRecord&) {
    if (!result.is_video()) return Markup();
    const double ms = result.times.median_ms;
    Markup cell = tag("b", per_second(1, ms)) +
                  tag("small",
                      detail::concat(result.width.value_or(0), 'x', result.height.value_or(0), ", ",
                                     result.note.value_or("")),
                      "line");
    for (const auto [peer, time] : peer_results(result, roster.results)) {
      if (time->note) notes.insert(peer->name + ": " + *time->note);
      const double gain = time->times.median_ms / ms;
      cell += tag("small",
                  detail::concat(peer->name, ": ", per_second(1, time->times.median_ms), "; ") +
                      tag("span", "we do " + brief(gain) + "× that", gain < 1 ? "bad" : "good"),
                  "line");
    }
    return cell;
  });
  Markup items;
  for (const std::string& note : notes) items += tag("li", note);
  return items.empty() ? rates : rates + tag("ul", items, "notes");
}

}  // namespace bifovea::bench
