#include <CLI/CLI.hpp>
#include <bifovea/grid_file.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/timings.hpp"
#include "cli/maxflow/volume.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_writing.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  std::string grid, output;
  PlaneFiles planes;
};

ExitStatus run(const Words& words, const CommonOptions& common) {
  Timings timings;
  const std::string ending = picture_ending("-o", words.output, io::lossless_endings);
  Outputs outputs(common);
  outputs.add_input(words.grid);
  outputs.add_file("-o", words.output, Content::picture);
  const GridEnergy grid = read_grid_energy(words.grid);
  const Size size = grid.size();
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  GraphCut solver(queue.device(), size);
  timings.end_step("build");
  HostImage<std::uint8_t> labels(size);
  const Cut cut = solver.minimise(queue, grid.mrf(), labels);
  timings.end_step("solve");
  outputs.write(words.output, io::encode_array(ending, HostArray(labels)));
  outputs.commit();
  timings.end_step("write");

  const DeviceInfo& device = queue.device().info();
  const auto ones = std::ranges::count(labels.pixels(), 255);
  if (common.json) {
    print_json({{"device", device.id},
                {"output", words.output},
                {"width", size.width},
                {"height", size.height},
                {"flow", cut.flow},
                {"energy", cut.energy},
                {"label_0_pixels", size.area() - ones},
                {"label_1_pixels", ones},
                {"device_bytes", queue.device().allocated_bytes()},
                {"timings_ms", timings.with_total()}});
  } else {
    print(detail::concat(words.output, ": flow ", cut.flow, ", energy ", cut.energy,
                         ", label 1 for ", ones, " of ", size, " pixels, on ", device.id, " (",
                         device.name, ")\n"));
  }
  return done;
}

}  // namespace

Command add_maxflow_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser =
      app.add_subcommand("maxflow", "Find the labels of least energy on a grid or in a volume");
  parser->footer("Example:\n  bifovea maxflow flower.txt.gz -o labels.png");
  CLI::Option* grid =
      parser
          ->add_option("FILE", words->grid,
                       "Costs and weights in CUDA Cuts' text format, plain or gzipped")
          ->type_name("FILE");
  constexpr std::array edges{"from the source", "to the sink", "along a row", "to the next row",
                             "to the next slice"};
  for (std::size_t i = 0; i < edges.size(); ++i) {
    parser
        ->add_option(plane_options[i], words->planes[i],
                     detail::concat("The capacities ", edges[i]))
        ->type_name("NPY|TIFF")
        ->group("A volume, in place of FILE")
        ->excludes(grid);
  }
  parser->add_option("-o,--output", words->output, "255 for label 1, and 0 for label 0")
      ->required()
      ->type_name("PICTURE");
  return {parser, [words](const CommonOptions& common) {
            return words->grid.empty() ? cut_volume(words->planes, words->output, common)
                                       : run(*words, common);
          }};
}

}  // namespace bifovea::cli
