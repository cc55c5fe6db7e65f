#include <bifovea/bench/html.hpp>

#include <map>
#include <set>

#include "report/sections.hpp"
#include "report/style.hpp"

namespace bifovea::bench {
namespace {

class Page {
 public:
  /// A section with no content is left out.
  void add(const char* id, const char* title, const Markup& lead, const Markup& content) {
    if (content.empty()) return;
    links_ += element("a", {{"href", std::string("#") + id}}, title);
    sections_ += element("section", {{"id", id}},
                         tag("h2", title) + (lead.empty() ? lead : tag("p", lead)) + content);
  }

  [[nodiscard]] Markup finished() const { return tag("nav", links_) + sections_; }

 private:
  Markup links_;
  Markup sections_;
};

Markup provenance(const Results& results) {
  std::map<std::string, std::set<std::string>> days_by_version;
  constexpr std::size_t day_letters = 10;
  for (const DeviceRecord& device : results.devices) {
    std::set<std::string>& days = days_by_version[device.bifovea_version.value_or("?")];
    if (device.date) days.insert(device.date->substr(0, day_letters));
  }
  Markup words;
  for (const auto& [version, days] : days_by_version) {
    words += "Version " + version;
    if (days.size() == 1) words += ", measured on " + *days.begin();
    if (days.size() > 1) words += ", measured from " + *days.begin() + " to " + *days.rbegin();
    words += ". ";
  }
  return tag("p", words + "Times are for one call, with its inputs already on the device.");
}

Markup peer_notes(const Results& results) {
  Markup items;
  for (const std::string& line : describe_peers(results)) items += tag("li", line);
  return items.empty() ? items : tag("ul", items, "notes");
}

Markup glossary() {
  return tag(
      "dl",
      term("median", "Wall clock for one call, from inputs on the device to a complete result.") +
          term("+transfers", "The same from ordinary host memory, with the result brought back.") +
          term("cold, warm",
               "Building the algorithm and getting its first result, without and with bifovea's "
               "cache of programs. A driver's own cache shortens a cold start once it has seen "
               "the kernels, in this run or an earlier one.") +
          term("peak", "Device memory, with one frame's inputs and outputs.") +
          term("bandwidth",
               "Inputs read once and outputs written once, as a share of the measured rate of a "
               "copy. Scratch memory and models are not counted, so it is a lower bound.") +
          term("mJ", "Energy for one frame, of the whole card or processor, idle draw included."),
      "terms");
}

void add_comparisons(Page& page, const Roster& roster) {
  page.add(
      "peers", "Other libraries",
      "Each bar is against the fastest other library that was timed on the same inputs, in the "
      "same run. A note says where it does other work than we do.",
      peer_charts(roster) + peer_notes(roster.results));
  page.add("video", "Video from files",
           "Frames a second for the whole of bifovea motion --model mog2 --objects, from the start "
           "of the process to its end.",
           video_table(roster));
  page.add("batches", "Batches", "Images a second, when one call takes many.", batch_table(roster));
  page.add("limits", "The device's limits",
           "How much of each time is forced by the device. The solid part is reading the input "
           "and writing the output once, at the measured rate of a copy. The pale part is one "
           "launch and the wait for it. The rest is arithmetic, scratch memory and further "
           "launches. It can pass 100% if the images stay in a cache, or are not read whole.",
           limits_table(roster));
  page.add("back-ends", "CUDA against OpenCL", "The same kernels on the same card.",
           back_end_charts(roster));
  page.add("portability", "Native against portable",
           "NVIDIA's cards have kernels of their own for stereo. This is how the portable ones, "
           "which every other GPU gets, fare on the same card.",
           portability_charts(roster));
}

void add_details(Page& page, const Roster& roster) {
  Markup legend;
  for (const DeviceRecord* device : roster.contenders) legend += roster.label(device->info.id);
  Markup notes;
  for (const std::string& line : caveats(roster.results)) notes += line + ' ';
  page.add("side-by-side", "Side by side",
           "Left is faster. The dot is the median, the bar runs from the fastest call to the 90th "
           "percentile, and the ring includes transfers from and to the host.",
           folded("Every device on each workload", side_by_side_charts(roster)));
  page.add("sizes", "Image size", "Time against size, on rendered scenes. " + legend,
           size_charts(roster));
  page.add("devices", "Devices", {}, device_cards(roster));
  page.add("figures", "Every figure", notes, all_figures(roster) + peer_table(roster));
  page.add("kernels", "Time by kernel",
           "Milliseconds in one frame, with the launches in brackets if not one. They are by the "
           "device's own clock, in a separate run that times every launch.",
           kernel_tables(roster));
  page.add("terms", "What the figures mean", {}, glossary());
}

}  // namespace

std::string to_html(const Results& results) {
  const Roster roster(results);
  Page page;
  add_comparisons(page, roster);
  add_details(page, roster);
  const Markup body = tag("h1", "bifovea benchmark") + provenance(results) + answer_tiles(roster) +
                      element("div", {{"id", "core"}}, core_table(roster)) + page.finished();
  return detail::concat(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>bifovea benchmark</title>
<style>)",
                        report_style, "</style>\n", tag("body", body).source(), "\n</html>\n");
}

}  // namespace bifovea::bench
