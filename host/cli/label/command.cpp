#include <CLI/CLI.hpp>
#include <bifovea/drawing.hpp>
#include <bifovea/io.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/common/timings.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/outputs/component_text.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

struct Words {
  std::string mask, output;
  std::optional<std::string> stats;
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
  const std::string ending = picture_ending(
      "-o", words.output, {".npy", ".tif", ".tiff", ".png", ".webp", ".jpg", ".jpeg"});
  const bool holds_numbers = io::can_hold(ending, pixel_type_of<std::int32_t>());
  Outputs outputs(common);
  outputs.add_input(words.mask);
  outputs.add_file("-o", words.output, Content::picture);
  if (words.stats) outputs.add_file("--stats", *words.stats, Content::other);
  const HostImage<std::uint8_t> mask =
      nonzero_pixels(with_backdrop(read_one_picture(words.mask), 0));
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  Labeler labeler(queue.device(), mask.size(), words.parameters);
  timings.end_step("build");
  const auto [labels, components] = labeler.run(queue, mask);
  timings.end_step("label");

  outputs.write(words.output,
                io::encode_array(
                    ending, holds_numbers ? HostArray(labels) : HostArray(label_preview(labels))));
  if (words.stats) outputs.write(*words.stats, stats_csv(components));
  outputs.commit();
  timings.end_step("write");

  const DeviceInfo& device = queue.device().info();
  if (common.json) {
    print_json({{"device", device.id},
                {"output", words.output},
                {"width", mask.size().width},
                {"height", mask.size().height},
                {"connectivity", words.parameters.connectivity},
                {"components", components.size()},
                {"timings_ms", timings.with_total()}});
  } else {
    print(concat(words.output, ": ", components.size(), " components in ", mask.size(), ", on ",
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
  parser->add_option("MASK", words->mask, "Any pixel but black is set")
      ->required()
      ->type_name("FILE");
  parser
      ->add_option("-o,--output", words->output,
                   ".npy or .tif of int32 labels, or a coloured picture")
      ->required()
      ->type_name("FILE");
  parser->add_option("--stats", words->stats, "Each label's box, area and centre")
      ->type_name("CSV");
  words->flags.add(*parser, table_of(LabelParameters{}));
  return {parser, [words](const CommonOptions& common) {
            words->parameters = words->flags.given<LabelParameters>();
            return run(*words, common);
          }};
}

}  // namespace bifovea::cli
