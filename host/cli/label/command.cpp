#include <CLI/CLI.hpp>
#include <bifovea/drawing.hpp>
#include <bifovea/io.hpp>
#include <bifovea/operation.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/common/timings.hpp"
#include "cli/common/values.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/outputs/component_text.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_frames.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

struct Words {
  std::string mask;
  std::optional<std::string> output, stats, threshold;
  ParameterFlags flags;
  LabelParameters parameters;  ///< From the flags, once they are parsed.
};

/// Not through grey, which would lose a dark colour or a small 16-bit value.
HostImage<std::uint8_t> nonzero_pixels(const Picture& picture) {
  HostImage<std::uint8_t> mask(picture.size);
  const int colours = picture.channels < 3 ? 1 : 3;
  const auto mark = [&](const auto& samples) {
    for (std::size_t i = 0; i < picture.size.area(); ++i) {
      const auto* pixel = &samples[i * picture.channels];
      mask.data()[i] = std::any_of(pixel, pixel + colours, [](int sample) { return sample != 0; });
    }
  };
  std::visit(mark, picture.samples);
  if (picture.channels != colours)
    note("the mask has alpha: any pixel is set that is neither black nor wholly transparent");
  return mask;
}

Value level_from(const std::string& text) {
  Parameter level = find_operation("threshold").parameters.at(0);
  return level.known_as("--threshold").checked(parse_value(level, "--threshold", text));
}

HostImage<std::uint8_t> pixels_above(Queue& queue, const Picture& picture, const Value& level) {
  const DeviceArray grey = queue.upload(to_array(io::with_channels(picture, 1)));
  return queue.download(
      run_operation(queue, "threshold", {grey}, {{"level", level}})[0].image<std::uint8_t>());
}

std::string stats_csv(const std::vector<Component>& components) {
  std::string text = concat("label,", component_columns, '\n');
  for (std::size_t i = 0; i < components.size(); ++i) {
    text.append(std::to_string(i + 1)).append(",").append(component_csv(components[i])) += '\n';
  }
  return text;
}

ExitStatus run(const Words& words, const CommonOptions& common) {
  Timings timings;
  words.parameters.validate();
  if (!words.output && !words.stats)
    throw ParameterError("give -o for the labels, --stats for their measurements, or both");
  const Value level = words.threshold ? level_from(*words.threshold) : Value();
  const std::string ending =
      words.output ? picture_ending("-o", *words.output,
                                    {".npy", ".tif", ".tiff", ".png", ".webp", ".jpg", ".jpeg"})
                   : "";
  Outputs outputs(common);
  outputs.add_input(words.mask);
  if (words.output) outputs.add_file("-o", *words.output, Content::picture);
  if (words.stats) outputs.add_file("--stats", *words.stats, Content::other);
  const Picture picture = with_backdrop(read_one_picture(words.mask), 0);
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  Labeler labeler(queue.device(), picture.size, words.parameters);
  timings.end_step("build");
  const HostImage<std::uint8_t> mask =
      level.has_value() ? pixels_above(queue, picture, level) : nonzero_pixels(picture);
  const auto [labels, components] = labeler.run(queue, mask);
  timings.end_step("label");

  if (words.output) {
    const bool holds_numbers = io::can_hold(ending, pixel_type_of<std::int32_t>());
    outputs.write(*words.output,
                  io::encode_array(ending, holds_numbers ? HostArray(labels)
                                                         : HostArray(label_preview(labels))));
  }
  if (words.stats) outputs.write(*words.stats, stats_csv(components));
  outputs.commit();
  timings.end_step("write");

  const DeviceInfo& device = queue.device().info();
  const std::string written = words.output.value_or(words.stats.value_or(""));
  if (common.json) {
    print_json({{"device", device.id},
                {"output", written},
                {"width", mask.size().width},
                {"height", mask.size().height},
                {"connectivity", words.parameters.connectivity},
                {"components", components.size()},
                {"timings_ms", timings.with_total()}});
  } else {
    print(concat(written, ": ", components.size(), " components in ", mask.size(), ", on ",
                 device.id, " (", device.name, ")\n"));
  }
  return done;
}

}  // namespace

Command add_label_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser =
      app.add_subcommand("label", "Number and measure the connected parts of a mask");
  parser->footer(
      "Example:\n  bifovea label mask.png -o labels.npy --stats parts.csv --min-area 20");
  parser->add_option("MASK", words->mask, "Any pixel but black is set, unless --threshold is given")
      ->required()
      ->type_name("FILE");
  parser
      ->add_option("-o,--output", words->output,
                   ".npy or .tif of int32 labels, or a coloured picture")
      ->type_name("FILE");
  parser->add_option("--stats", words->stats, "Each label's box, area and centre")
      ->type_name("CSV");
  parser->add_option("--threshold", words->threshold, "Set the pixels whose grey is above this")
      ->type_name("LEVEL|otsu");
  words->flags.add(*parser, table_of(LabelParameters{}));
  return {parser, [words](const CommonOptions& common) {
            words->parameters = words->flags.given<LabelParameters>();
            return run(*words, common);
          }};
}

}  // namespace bifovea::cli
