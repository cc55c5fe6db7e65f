#include <CLI/CLI.hpp>
#include <bifovea/internal/elements.hpp>
#include <bifovea/io.hpp>
#include <bifovea/many_labels.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/timings.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_frames.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;
using Paths = std::vector<std::filesystem::path>;

struct Words {
  std::vector<std::string> pictures, masks;
  std::optional<std::string> output, labels;
};

struct Layer {
  HostImage<Rgb> colours;
  HostImage<std::uint8_t> mask;
};

Paths files_of(const std::vector<std::string>& words, Outputs& outputs) {
  Paths files;
  for (const std::string& word : words) {
    outputs.add_input(word);
    const Paths own =
        names_input_folder(word) ? read_input_folder(word, Order::matters).images : Paths{word};
    files.insert(files.end(), own.begin(), own.end());
  }
  return files;
}

/// A warp leaves the rest of the canvas transparent if it can, and else black. Pixels that it has
/// blended with that rest do not count as present.
Layer layer_of(const Picture& picture) {
  Layer layer{io::to_rgb(picture, picture.bits), io::alpha_of(picture)};
  const bool uses_alpha = std::ranges::min(layer.mask.pixels()) < 255;
  for (std::size_t i = 0; i < picture.size.area(); ++i) {
    std::uint8_t& mask = layer.mask.data()[i];
    mask = (uses_alpha ? mask >= 128 : layer.colours.pixels()[i] != Rgb{}) ? 255 : 0;
  }
  return layer;
}

std::vector<std::string> names_of(const Paths& paths) {
  std::vector<std::string> names;
  for (const auto& path : paths) names.push_back(path.string());
  return names;
}

std::vector<Layer> read_layers(const Paths& pictures, const Paths& masks) {
  if (!masks.empty() && masks.size() != pictures.size())
    throw ParameterError(concat("there are ", counted(std::ssize(pictures), "picture"),
                                ", but --masks has ", masks.size()));
  std::vector<Layer> layers;
  const auto read_aligned = [&](const std::filesystem::path& path) {
    Layer layer = layer_of(read_one_picture(path));
    if (layers.empty() || layer.mask.size() == layers[0].mask.size()) return layer;
    throw FileError(concat(path.string(), " is ", layer.mask.size(), ", but ", pictures[0].string(),
                           " is ", layers[0].mask.size(),
                           "; warp all of them onto one canvas first"));
  };
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    layers.push_back(read_aligned(pictures[i]));
    if (!masks.empty()) layers.back().mask = read_aligned(masks[i]).mask;
  }
  return layers;
}

std::vector<AlignedPicture> upload_layers(Queue& queue, const std::vector<Layer>& layers) {
  std::vector<AlignedPicture> pictures;
  for (const auto& [colours, mask] : layers) {
    pictures.push_back({{queue.device(), mask.size()}, {queue.device(), mask.size()}});
    queue.upload(colours, pictures.back().colours);
    queue.upload(mask, pictures.back().mask);
  }
  return pictures;
}

void write_results(Queue& queue, const Words& words, const SeamFinder& finder,
                   const Image<std::int32_t>& labels, int count, Outputs& outputs) {
  if (words.output) {
    const DeviceArray panorama(queue.device(), {{ElementType::u8, 4}, labels.size()});
    finder.compose(queue, panorama);
    outputs.write(*words.output,
                  io::encode_picture(picture_ending("-o", *words.output, io::picture_endings),
                                     io::download_picture(queue, panorama, 8)));
  }
  if (words.labels) {
    const HostImage<std::int32_t> numbers = queue.download(labels);
    const HostArray narrow =
        detail::array_of({{count <= 256 ? ElementType::u8 : ElementType::u16}, labels.size()},
                         [&](detail::ElementPlace at) { return numbers(at.x, at.y); });
    outputs.write(
        *words.labels,
        io::encode_array(picture_ending("--labels", *words.labels, io::number_endings), narrow));
  }
  outputs.commit();
}

ExitStatus run(const Words& words, const CommonOptions& common) {
  Timings timings;
  if (!words.output && !words.labels)
    throw ParameterError("name an output, with -o, --labels or both");
  if (words.output) ending_among("-o", *words.output, io::picture_endings);
  if (words.labels) ending_among("--labels", *words.labels, io::number_endings);
  Outputs outputs(common);
  const Paths pictures = files_of(words.pictures, outputs);
  const Paths masks = files_of(words.masks, outputs);
  if (words.output) outputs.add_file("-o", *words.output, Content::picture);
  if (words.labels) outputs.add_file("--labels", *words.labels, Content::picture);
  const std::vector<Layer> layers = read_layers(pictures, masks);
  const Size size = layers[0].mask.size();
  const auto count = static_cast<int>(layers.size());
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  SeamFinder finder(queue.device(), size, count);
  const Image<std::int32_t> labels(queue.device(), size);
  timings.end_step("build");
  const Minimum found = [&] {
    const ProgressBar bar(0);
    const auto show = [&](int cycle, std::int64_t energy) {
      bar.show(0, concat("cycle ", cycle, ", energy ", energy));
    };
    return finder.run(queue, upload_layers(queue, layers), labels, {.progress = show});
  }();
  timings.end_step("solve");
  write_results(queue, words, finder, labels, count, outputs);
  timings.end_step("write");

  const DeviceInfo& device = queue.device().info();
  const std::string written = words.output.value_or(words.labels.value_or(""));
  if (common.json) {
    print_json({{"device", device.id},
                {"output", written},
                {"width", size.width},
                {"height", size.height},
                {"pictures", names_of(pictures)},
                {"energy", found.energy},
                {"cycles", found.cycles},
                {"timings_ms", timings.with_total()}});
  } else {
    print(concat(written, ": ", counted(count, "picture"), " of ", size,
                 " joined with an energy of ", found.energy, ", on ", device.id, " (", device.name,
                 ")\n"));
  }
  return done;
}

}  // namespace

Command add_seams_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser =
      app.add_subcommand("seams", "Join aligned pictures where the joins show least");
  parser->footer("Example:\n  bifovea seams warped/ -o panorama.png --labels sources.png");
  parser
      ->add_option("PICTURE", words->pictures,
                   "Of one size, and transparent or else black where absent; or a folder")
      ->required()
      ->type_name("FILE");
  parser->add_option("-o,--output", words->output, "The composite")->type_name("PICTURE");
  parser
      ->add_option("--labels", words->labels, "Which picture each pixel comes from, counted from 0")
      ->type_name("FILE");
  parser
      ->add_option("--masks", words->masks,
                   "One for each picture, black where that is absent; or a folder")
      ->type_name("FILE");
  return {parser, [words](const CommonOptions& common) { return run(*words, common); }};
}

}  // namespace bifovea::cli
