#include <CLI/CLI.hpp>
#include <bifovea/io.hpp>
#include <future>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/common/timings.hpp"
#include "cli/cutout/hints.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/formats.hpp"
#include "io/picture_frames.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

struct Words {
  std::string photo;
  std::optional<std::string> mask, rgba, box, scribbles, object_colour, background_colour;
  std::optional<int> bits;
  ParameterFlags flags;
  CutoutParameters parameters;  ///< From the flags, once they are parsed.
};

struct Inputs {
  HostImage<Rgb> photo;
  HostImage<std::uint8_t> alpha;
  std::optional<HostImage<Rgb>> on_backdrop = {};  ///< Of a photo with alpha.
  std::optional<Rect> box = {};
  std::optional<Scribbles> scribbles = {};
};

void check_words(const Words& words) {
  words.parameters.validate();
  if (words.bits) detail::require_range("--bits", *words.bits, 8, 16);
  if (!words.box && !words.scribbles)
    throw ParameterError("say where the object is, with --box, --scribbles or both");
  if (!words.mask && !words.rgba) throw ParameterError("name an output, with -o, --rgba or both");
}

void name_files(const Words& words, Outputs& outputs) {
  outputs.add_input(words.photo);
  if (words.scribbles) outputs.add_input(*words.scribbles);
  for (const auto& [option, path] : {std::pair{"-o", words.mask}, {"--rgba", words.rgba}}) {
    if (!path) continue;
    ending_among(option, *path, io::lossless_endings);
    outputs.add_file(option, *path, Content::picture);
  }
}

Inputs read_inputs(const Words& words) {
  ScribbleColours colours;
  if (words.object_colour) colours.object = parse_colour("--object-colour", *words.object_colour);
  if (words.background_colour)
    colours.background = parse_colour("--background-colour", *words.background_colour);
  const std::optional<Rect> box = words.box ? std::optional(parse_box(*words.box)) : std::nullopt;

  std::future<Picture> painted;
  if (words.scribbles) painted = std::async(std::launch::async, read_one_picture, *words.scribbles);
  const Picture picture = read_one_picture(words.photo);
  const int bits = picture.bits > 8 ? words.bits.value_or(picture.bits) : 8;
  if (picture.bits > 8) {
    note(concat(words.photo, " is read as ", bits, "-bit; its top 8 bits are used"));
  } else if (words.bits) {
    note(concat(words.photo, " has 8 bits, so --bits does not apply"));
  }
  Inputs inputs{io::to_rgb(picture, bits), io::alpha_of(picture)};
  if (box) inputs.box = clipped_box(*box, picture.size);
  if (words.scribbles)
    inputs.scribbles =
        scribbles_in(painted.get(), *words.scribbles, inputs.photo, colours, box.has_value());
  if (picture.channels % 2 == 0)
    inputs.on_backdrop = io::to_rgb(io::as_seen(picture, words.bits), bits);
  return inputs;
}

void write_outputs(const Words& words, Inputs& inputs, const HostImage<std::uint8_t>& mask,
                   Outputs& outputs) {
  const auto write = [&](const std::string& path, const Picture& picture) {
    outputs.write(path,
                  io::encode_picture(picture_ending("-o", path, io::lossless_endings), picture));
  };
  if (words.mask) write(*words.mask, io::picture_of(mask));
  if (words.rgba) {
    std::ranges::transform(inputs.alpha.pixels(), mask.pixels(), inputs.alpha.data(),
                           std::bit_and<std::uint8_t>());
    write(*words.rgba, io::with_alpha(inputs.photo, inputs.alpha));
  }
  outputs.commit();
}

ExitStatus run(const Words& words, const CommonOptions& common) {
  Timings timings;
  check_words(words);
  Outputs outputs(common);
  name_files(words, outputs);
  Inputs inputs = read_inputs(words);
  const Size size = inputs.photo.size();
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  Cutout cutout(queue.device(), size, words.parameters);
  timings.end_step("build");
  HostHints hints{inputs.box};
  if (inputs.scribbles) hints.scribbles = inputs.scribbles->marks;
  const HostImage<std::uint8_t> mask =
      cutout.run(queue, inputs.on_backdrop ? *inputs.on_backdrop : inputs.photo, hints);
  timings.end_step("cut");
  write_outputs(words, inputs, mask, outputs);
  timings.end_step("write");

  const auto object_pixels = std::ranges::count(mask.pixels(), 255);
  if (object_pixels == 0) {
    note(
        "the mask is empty: nothing in the box stands out enough for its size; mark the object "
        "with --scribbles, or lower --smoothness");
  }
  if (object_pixels == std::ssize(mask.pixels()))
    note("the mask is full: nothing was told apart as background; mark some with --scribbles");
  const DeviceInfo& device = queue.device().info();
  const std::string output = words.mask.value_or(words.rgba.value_or(""));
  if (common.json) {
    print_json({{"device", device.id},
                {"output", output},
                {"width", size.width},
                {"height", size.height},
                {"iterations", words.parameters.iterations},
                {"object_pixels", object_pixels},
                {"object_marks", inputs.scribbles ? inputs.scribbles->object_pixels : 0},
                {"background_marks", inputs.scribbles ? inputs.scribbles->background_pixels : 0},
                {"timings_ms", timings.with_total()}});
  } else {
    print(concat(output, ": an object of ", object_pixels, " pixels in ", size, ", on ", device.id,
                 " (", device.name, ")\n"));
  }
  return done;
}

}  // namespace

Command add_cutout_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser =
      app.add_subcommand("cutout", "Cut an object out of a photo, from a box or scribbles");
  parser->footer(
      "Example:\n  bifovea cutout flower.jpg --box 137,63,331,339 -o mask.png --rgba flower.png");
  parser->add_option("IMAGE", words->photo, "The photo")->required()->type_name("FILE");
  parser->add_option("-o,--output", words->mask, "The mask: 255 on the object, else 0")
      ->type_name("PICTURE");
  parser->add_option("--rgba", words->rgba, "The photo, transparent but for the object")
      ->type_name("PICTURE");
  parser->add_option("--box", words->box, "A box round the object")->type_name("X,Y,W,H");
  CLI::Option* scribbles = parser
                               ->add_option("--scribbles", words->scribbles,
                                            "Strokes on black, white, transparency or the photo")
                               ->type_name("PICTURE");
  const ScribbleColours usual;
  parser
      ->add_option("--object-colour,--object-color", words->object_colour,
                   "Of strokes on the object (" + colour_text(usual.object) + ")")
      ->type_name("R,G,B")
      ->needs(scribbles);
  parser
      ->add_option("--background-colour,--background-color", words->background_colour,
                   "Of strokes on the background (" + colour_text(usual.background) + ")")
      ->type_name("R,G,B")
      ->needs(scribbles);
  words->flags.add(*parser, table_of(CutoutParameters{}));
  add_integer(*parser, "--bits", words->bits, "How many bits of a 16-bit photo are used");
  return {parser, [words](const CommonOptions& common) {
            words->parameters = words->flags.given<CutoutParameters>();
            return run(*words, common);
          }};
}

}  // namespace bifovea::cli
