#include <algorithm>
#include <cmath>
#include <set>

#include <bifovea/bench/workload_names.hpp>
#include <bifovea/internal/text.hpp>

#include "report/sections.hpp"

namespace bifovea::bench {
namespace {

using detail::concat;
using Figure = std::optional<double> (*)(const Measurement&);

std::optional<double> time_figure(const Measurement& result) {
  return result.times.median_ms;
}
std::optional<double> energy_figure(const Measurement& result) {
  return result.energy_mj > 0 ? result.energy_mj : std::nullopt;
}

std::size_t contenders_in(const ResultGroup& group, const Roster& roster) {
  return std::ranges::count_if(roster.contenders,
                               [&](const DeviceRecord* it) { return result_on(*it, group); });
}

/// The core set. A run without it gets as many of the workloads that most devices ran.
std::vector<ResultGroup> leading_groups(const Roster& roster) {
  std::vector<ResultGroup> groups;
  std::ranges::copy_if(roster.groups, std::back_inserter(groups),
                       [](const ResultGroup& it) { return is_core(it.front()->workload); });
  if (!groups.empty()) return groups;
  groups = roster.groups;
  std::ranges::stable_sort(groups, std::greater(),
                           [&](const ResultGroup& it) { return contenders_in(it, roster); });
  groups.resize(std::min(groups.size(), core_workloads().size()));
  return groups;
}

struct Ranking {
  std::vector<std::pair<double, const DeviceRecord*>> means;  ///< Geometric, with the least first.
  std::size_t workloads = 0;
};

/// Of the devices that have the figure at all, over the workloads in which each of them has it.
Ranking rank_by(Figure figure, const Roster& roster) {
  const auto value = [&](const DeviceRecord* device, const ResultGroup& group) {
    const Measurement* result = result_on(*device, group);
    return result != nullptr ? figure(*result) : std::nullopt;
  };
  std::vector<ResultGroup> groups = leading_groups(roster);
  std::vector<const DeviceRecord*> devices = roster.contenders;
  std::erase_if(devices, [&](const DeviceRecord* device) {
    return std::ranges::none_of(groups, [&](auto& it) { return value(device, it).has_value(); });
  });
  std::erase_if(groups, [&](const ResultGroup& group) {
    return std::ranges::any_of(devices, [&](auto* it) { return !value(it, group); });
  });
  Ranking ranking{{}, groups.size()};
  if (groups.empty()) return ranking;
  for (const DeviceRecord* device : devices) {
    double logs = 0;
    for (const ResultGroup& group : groups) logs += std::log(value(device, group).value_or(1));
    ranking.means.emplace_back(std::exp(logs / static_cast<double>(groups.size())), device);
  }
  std::ranges::sort(ranking.means);
  return ranking;
}

Markup tile(const char* id, const char* question, const Markup& answer, const Markup& detail) {
  return element("figure", {{"id", id}, {"class", "tile"}},
                 tag("figcaption", question) + tag("strong", answer) + detail);
}

Markup ranking_tile(const char* id, const char* question, Figure figure, const char* unit,
                    const Roster& roster) {
  const auto [means, workloads] = rank_by(figure, roster);
  if (means.empty()) return tile(id, question, "Not measured", {});
  const auto [least, leader] = means.front();
  Markup others;
  for (const auto& [mean, device] : means) {
    if (device == leader) continue;
    others += tag(
        "li", concat(roster.name(device->info.id), " takes ", brief(mean / least), "× as much"));
  }
  return tile(id, question, roster.label(leader->info.id),
              tag("p", concat(brief(least), ' ', unit, " a call, as the geometric mean of ",
                              workloads, workloads == 1 ? " workload" : " workloads", " below.")) +
                  tag("ul", others));
}

Markup bits_tile(const Roster& roster) {
  const char* question = "Do the outputs agree?";
  Markup faults;
  for (const std::string& line : describe_mismatches(roster.results)) faults += tag("li", line);
  const bool agree = faults.empty();
  for (const Failure& failure : roster.results.failures)
    faults += tag("li", describe_failure(failure));
  if (!faults.empty()) faults = tag("ul", faults, "bad");
  if (!agree) return tile("verdict", question, tag("span", "No", "bad"), faults);
  const std::size_t shared =
      std::ranges::count_if(roster.groups, [](const ResultGroup& it) { return it.size() > 1; });
  if (shared == 0)
    return tile(
        "verdict", question, "Not compared",
        tag("p", "That takes two devices. bifovea selftest checks one against known results.") +
            faults);
  std::string words = concat("All ", shared, " workloads that were compared gave the same bits.");
  if (shared < roster.groups.size())
    words += " The others ran on one device only, so there was nothing to compare them with.";
  return tile("verdict", question, tag("span", "Yes, bit for bit", "good"),
              tag("p", words) + faults);
}

/// A win means less if the strongest peer was not there, so the first screen says so.
Markup untimed_peers(const DeviceRecord& device, const Results& results) {
  std::set<std::string> names;
  for (const Peer& peer : all_peers(results)) names.insert(peer.name);
  for (const Peer& peer : all_peers(results)) {
    if (!peer.times.empty()) names.erase(peer.name);
  }
  // They have no Python wheels, so --peers never has them.
  if (detail::contains(device.info.vendor, "NVIDIA"))
    names.insert({"libSGM", "OpenCV's CUDA modules"});
  if (names.empty()) return {};
  return tag("p", "We have no figures for " + detail::one_of({names.begin(), names.end()}) + '.');
}

Markup median_gain(std::vector<Rivalry> rivalries, const char* where) {
  if (rivalries.empty()) return {};
  std::ranges::sort(rivalries, {}, &Rivalry::gain);
  const std::size_t count = rivalries.size();
  const double median = std::sqrt(rivalries[count / 2].gain() * rivalries[(count - 1) / 2].gain());
  return tag("li", concat(brief(median), "× as fast as those on ", where, " (", count,
                          count == 1 ? " workload)" : " workloads)"));
}

/// The leader's wins must not hide another device's losses.
Markup losses_of_others(const DeviceRecord& leader, const Roster& roster) {
  Markup lines;
  for (const DeviceRecord* device : roster.contenders) {
    const auto [on_gpu, on_cpu] = rivalries_of(*device, roster);
    const auto lost = std::ranges::count_if(on_gpu, &Rivalry::is_lost) +
                      std::ranges::count_if(on_cpu, &Rivalry::is_lost);
    if (device != &leader && lost > 0)
      lines += tag("li", concat(roster.name(device->info.id), " is slower in ", lost));
  }
  return lines;
}

/// The fastest device that has any, against the fastest peer of each workload.
Markup peers_tile(const Roster& roster) {
  const char* question = "Against other libraries";
  for (const auto& [mean, device] : rank_by(time_figure, roster).means) {
    const auto [on_gpu, on_cpu] = rivalries_of(*device, roster);
    const std::size_t count = on_gpu.size() + on_cpu.size();
    if (count == 0) continue;
    std::size_t lost = 0;
    Markup losses;
    for (const std::vector<Rivalry>* kind : {&on_gpu, &on_cpu}) {
      for (const Rivalry& one : *kind) {
        if (!one.is_lost()) continue;
        ++lost;
        losses += tag("li", concat(one.theirs.peer->name, " is ", brief(1 / one.gain()),
                                   "× as fast at: ", title_of(one.ours->workload)));
      }
    }
    return tile(
        "peers-answer", question,
        lost == 0 ? concat("Faster in all ", count)
                  : concat("Faster in ", count - lost, ", slower in ", lost),
        tag("p", roster.name(device->info.id) +
                     " against each workload's fastest peer, in the median:") +
            tag("ul", median_gain(on_gpu, "the same GPU") + median_gain(on_cpu, "the CPU")) +
            tag("ul", losses + losses_of_others(*device, roster), "bad") +
            untimed_peers(*device, roster.results));
  }
  return tile("peers-answer", question, "Not measured",
              tag("p", roster.results.peers ? "No peer has a time on these workloads."
                                            : "bifovea bench --peers times them."));
}

Markup core_cell(const Measurement* result, double fastest_ms, bool has_rival) {
  if (result == nullptr) return tag("small", "not run");
  const double ms = result->times.median_ms;
  Markup cell = tag("b", brief(ms) + " ms");
  if (has_rival) {
    cell += " " + (ms > fastest_ms ? tag("span", brief(ms / fastest_ms) + "×", "gap")
                                   : tag("span", "fastest", "gap good"));
  }
  return cell + tag("small", result->energy_mj ? brief(*result->energy_mj) + " mJ" : "", "energy");
}

}  // namespace

Markup answer_tiles(const Roster& roster) {
  return tag(
      "div",
      ranking_tile("fastest", "Which is fastest?", time_figure, "ms", roster) +
          ranking_tile("thriftiest", "Which uses least energy?", energy_figure, "mJ", roster) +
          bits_tile(roster) + peers_tile(roster),
      "tiles");
}

Markup core_table(const Roster& roster) {
  Cells titles{"workload"};
  for (const DeviceRecord* device : roster.contenders)
    titles.push_back(roster.label(device->info.id));
  if (roster.results.devices.size() > 1) titles.emplace_back("bits");
  std::vector<Cells> rows;
  for (const ResultGroup& group : leading_groups(roster)) {
    double fastest_ms = std::numeric_limits<double>::infinity();
    for (const DeviceRecord* device : roster.contenders) {
      if (const Measurement* result = result_on(*device, group))
        fastest_ms = std::min(fastest_ms, result->times.median_ms);
    }
    Cells& row = rows.emplace_back(Cells{roster.title(group)});
    for (const DeviceRecord* device : roster.contenders) {
      row.push_back(
          core_cell(result_on(*device, group), fastest_ms, contenders_in(group, roster) > 1));
    }
    if (row.size() == titles.size()) continue;
    row.push_back(!checksums_agree(group) ? tag("span", "differ", "bad")
                  : group.size() > 1      ? tag("span", "same", "good")
                                          : "");
  }
  return table(titles, rows);
}

}  // namespace bifovea::bench
