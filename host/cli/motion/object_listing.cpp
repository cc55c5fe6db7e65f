#include "cli/motion/object_listing.hpp"

#include <nlohmann/json.hpp>

#include <bifovea/internal/text.hpp>

#include "cli/outputs/component_text.hpp"

namespace bifovea::cli {

using detail::concat;

ObjectListing::ObjectListing(Outputs& files, const MotionJob& job)
    : job_(job),
      as_json_(job.objects && (job.objects == "-" ||
                               ending_among("--objects", *job.objects, {".csv", ".jsonl"}) == 1)),
      file_(files, "--objects", job.objects) {}

void ObjectListing::add(const VideoInfo& input, const AnalysedFrame& frame) {
  if (!job_.objects) return;
  const bool names_input = job_.inputs.size() > 1;
  // A CSV's columns are fixed, but a reader of JSON passes over a key that it does not know.
  const bool has_time = job_.lists_times || (as_json_ && (input.is_live || job_.objects == "-"));
  std::string before = as_json_ ? "{" : "";
  if (names_input) {
    before += as_json_ ? "\"input\":" +
                             nlohmann::json(input.name)
                                 .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)
                       : detail::csv_text(input.name);
    before += ',';
  }
  before += as_json_ ? concat("\"frame\":", frame.number, ",\"id\":") : concat(frame.number, ',');
  std::string after =
      has_time ? (as_json_ ? ",\"time\":" : ",") + nlohmann::json(frame.time).dump() : "";
  after += as_json_ ? "}\n" : "\n";

  std::string rows;
  for (std::size_t i = 0; i < frame.ids.size(); ++i) {
    const Component& object = frame.result.objects[i];
    rows.append(before).append(std::to_string(frame.ids[i])).append(",");
    rows.append(as_json_ ? component_json(object) : component_csv(object)).append(after);
  }
  file_.add(rows, as_json_ ? ""
                           : concat(names_input ? "input," : "", "frame,id,", component_columns,
                                    has_time ? ",time\n" : "\n"));
}

}  // namespace bifovea::cli
