// `bifovea track`: from any detector's boxes to tracks. It needs no device.
#include <CLI/CLI.hpp>
#include <bifovea/tracker.hpp>
#include <nlohmann/json.hpp>

#include <bifovea/internal/parameter_tables.hpp>

#include "cli/common/console.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/tracking/counting.hpp"
#include "io/mot_file.hpp"

namespace bifovea::cli {
namespace {

struct TrackWords {
  std::string detections;
  std::optional<std::string> output;
  double rate = 25;
  ParameterFlags flags;
  CountingFlags counting;
};

ExitStatus run_track(const TrackWords& words, const CommonOptions& common) {
  Tracker tracker(words.flags.given<TrackerParameters>());
  TrackCounter counter = words.counting.counter();
  if (!words.output && !words.counting.has_borders())
    throw ParameterError("give -o for the tracks, or a --line or a --zone to count at");
  if (!(words.rate >= 0.001 && words.rate <= 1e6))
    throw ParameterError(detail::concat("--fps must be from 0.001 to 1000000, not ", words.rate));
  Outputs files(common);
  files.add_input(words.detections);
  RowFile tracks(files, "-o", words.output), events(files, "--events", words.counting.events);
  io::Reader reader(words.detections);
  const io::DetectionFile input =
      reader.naming_lack_of_memory([&] { return io::read_detections(reader); });
  if (input.empty_boxes > 0)
    note("passing over " + counted(input.empty_boxes, "row") +
         " whose box has no width or no height");
  if (input.frames.empty()) note(words.detections + " has no detections");

  const std::int64_t frame_at_time_0 = input.frames.contains(0) ? 0 : 1;
  std::int64_t detections = 0, last_id = 0;
  const auto write = [&](const std::vector<TrackedFrame>& frames) {
    std::string track_text, event_text;
    for (const TrackedFrame& frame : frames) {
      if (!frame.boxes.empty()) last_id = std::max(last_id, frame.boxes.back().id);
      const double time = static_cast<double>(frame.number - frame_at_time_0) / words.rate;
      track_text += io::mot_rows(frame, 0);
      event_text += event_rows(counter.count(frame), time, {});
    }
    tracks.add(track_text);
    events.add(event_text);
  };
  for (const auto& [number, boxes] : input.frames) {
    detections += std::ssize(boxes);
    write(tracker.update(boxes, number));
  }
  write(tracker.flush());
  files.commit();

  if (common.json) {
    nlohmann::ordered_json result{
        {"frames", input.frames.size()}, {"detections", detections}, {"tracks", last_id}};
    add_totals(result, counter);
    print_json(std::move(result));
  } else {
    print(detail::concat(counted(last_id, "track"), " from ", counted(detections, "detection"),
                         " in ", counted(std::ssize(input.frames), "frame"), '\n',
                         totals_text(counter)));
  }
  return done;
}

}  // namespace

Command add_track_command(CLI::App& app) {
  auto words = std::make_shared<TrackWords>();
  CLI::App* parser =
      app.add_subcommand("track", "Join any detector's boxes into tracks, and count them");
  parser->footer("Example:\n  bifovea track detections.txt -o tracks.txt --line 384,0,384,576");
  parser
      ->add_option("DETECTIONS", words->detections,
                   "MOTChallenge rows of frame,id,left,top,width,height,score; - is standard input")
      ->required()
      ->type_name("FILE");
  parser
      ->add_option("-o,--output", words->output,
                   "The tracks, in the same form; - is standard output")
      ->type_name("FILE");
  words->counting.add_to(*parser);
  parser->add_option("--fps", words->rate, "Frames a second, for the events' times")
      ->capture_default_str();
  words->flags.add(*parser, table_of(TrackerParameters{}));
  return {parser, [words](const CommonOptions& common) { return run_track(*words, common); }};
}

}  // namespace bifovea::cli
