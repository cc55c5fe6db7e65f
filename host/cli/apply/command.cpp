#include <CLI/CLI.hpp>

#include <bifovea/platform/interrupts.hpp>

#include "cli/apply/chain.hpp"
#include "cli/common/console.hpp"
#include "cli/common/late_device.hpp"
#include "cli/outputs/picture_output.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  std::optional<std::string> input, output, format;
  std::vector<std::string> steps;
  VideoFlags video;
  bool list = false;
};

Chain chain_of(const Words& words) {
  if (!words.input || !words.output || words.steps.empty()) {
    throw ParameterError(
        "give an input, -o and at least one step, as in: bifovea apply in.png -o out.png "
        "median:side=5\nSee: bifovea apply --list");
  }
  if (words.format && !names_folder(*words.output))
    throw ParameterError("--format is for a folder; a file's ending picks its format");
  std::vector<Step> steps;
  for (const std::string& word : words.steps) steps.push_back(parse_step(word));
  return Chain(std::move(steps));
}

ExitStatus run(const Words& words, const CommonOptions& common) {
  Timings timings;
  Chain chain = chain_of(words);
  const MediaInputs inputs = list_inputs({*words.input}, Order::is_free);
  Outputs outputs(common);
  add_inputs(outputs, inputs);
  std::vector<std::string> endings = io::picture_endings;
  endings.emplace_back(".npy");
  PictureOutput output(outputs, inputs, "-o", words.output,
                       words.format ? std::vector{'.' + *words.format} : endings);
  LateDevice device(common, timings);
  const system::StopFlag& stop = system::stop_on_interrupt();

  std::int64_t images = 0;
  auto failures = nlohmann::ordered_json::array();
  const VideoLog videos =
      walk_media(inputs, {words.video, std::nullopt}, device, stop,
                 {.build = [](Queue&) {},
                  .analyse =
                      [&](const MediaFrame& frame) {
                        output.write(frame, frame.numbers != nullptr
                                                ? chain.run(device.queue(), *frame.numbers)
                                                : chain.run(device.queue(), frame.picture));
                      },
                  .record = [&](const MediaFrame&) { ++images; },
                  .end_video = [&] { output.end_video(); },
                  .fail =
                      [&](const std::string& name, const std::string& reason) {
                        report_error(reason);
                        failures.push_back({{"image", name}, {"reason", reason}});
                      },
                  .passes_pixels_on = true});
  if (images > 0) outputs.commit();
  timings.end_step("images");

  const bool stopped = stop;
  const bool has_worked = !stopped && failures.empty();
  if (common.json) {
    print_json(videos.added_to({{"device", device.id()},
                                {"output", *words.output},
                                {"images", images},
                                {"failures", failures},
                                {"complete", has_worked && !inputs.lacks_pictures},
                                {"timings_ms", timings.with_total()}}));
  } else if (images > 0) {
    print(
        detail::concat(*words.output, ": ", counted(images, "image"),
                       failures.empty() ? "" : ", with " + counted(std::ssize(failures), "failure"),
                       device.remark(), videos.remark(), '\n'));
  }
  if (!stopped) return has_worked ? done : failed;
  report_error("interrupted; the output holds " + counted(images, "image"));
  return interrupted;
}

}  // namespace

Command add_apply_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser = app.add_subcommand("apply", "Run filters on a picture, a folder or a video");
  parser->footer("Example:\n  bifovea apply in.jpg -o out.jpg resize:size=640x360 median:side=5");
  CLI::Option* input = parser->add_option(
      "INPUT", words->input, "A picture, a folder of pictures, a video, a camera, or -");
  parser->add_option("STEP", words->steps, "NAME, or NAME:PARAMETER=VALUE,PARAMETER=VALUE");
  CLI::Option* output =
      parser
          ->add_option(
              "-o,--output", words->output,
              ".png, .jpg, .webp, .tif or .npy for one picture, a video for one video, or a folder")
          ->type_name("OUT");
  parser->add_option("--format", words->format, "Of the files in a folder (png)")
      ->check(CLI::IsMember({"png", "jpg", "webp", "tif", "npy"}));
  words->video.add_to(*parser);
  words->video.add_reconnecting_to(*parser);
  parser->add_flag("--list", words->list, "Name the steps and their parameters")
      ->excludes(input)
      ->excludes(output);
  return {parser, [words](const CommonOptions& common) {
            if (!words->list) return run(*words, common);
            list_steps(common.json);
            return done;
          }};
}

}  // namespace bifovea::cli
