#include <CLI/CLI.hpp>
#include <bifovea/internal/elements.hpp>
#include <bifovea/io.hpp>
#include <bifovea/matting.hpp>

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

struct Words {
  std::string photo, trimap;
  std::optional<std::string> alpha, rgba;
};

/// Compression and colour profiles move black and white by a few levels.
HostImage<std::uint8_t> read_trimap(const std::string& path, Size photo) {
  constexpr int slack = 24;
  HostImage<std::uint8_t> trimap = to_grey(with_backdrop(read_one_picture(path)));
  if (trimap.size() != photo)
    throw FileError(
        concat("the trimap ", path, " is ", trimap.size(), ", but the photo is ", photo));
  std::ranges::transform(trimap.pixels(), trimap.data(), [](int level) {
    return level <= slack ? 0 : level >= 255 - slack ? 255 : 128;
  });
  return trimap;
}

std::string encode_alpha(const std::string& path, const HostImage<float>& alpha) {
  const std::string ending = picture_ending("-o", path, io::number_endings);
  if (io::can_hold(ending, pixel_type_of<float>()))
    return io::encode_array(ending, HostArray(alpha));
  return io::encode_array(
      ending, detail::array_of({{}, alpha.size()},
                               [&](detail::ElementPlace at) { return 255.0 * alpha(at.x, at.y); }));
}

ExitStatus run(const Words& words, const CommonOptions& common) {
  Timings timings;
  if (!words.alpha && !words.rgba) throw ParameterError("name an output, with -o, --rgba or both");
  if (words.alpha) ending_among("-o", *words.alpha, io::number_endings);
  const std::string rgba_ending =
      words.rgba ? picture_ending("--rgba", *words.rgba, io::lossless_endings) : "";
  Outputs outputs(common);
  outputs.add_input(words.photo);
  outputs.add_input(words.trimap);
  if (words.alpha) outputs.add_file("-o", *words.alpha, Content::picture);
  if (words.rgba) outputs.add_file("--rgba", *words.rgba, Content::picture);
  const Picture picture = io::as_seen(read_one_picture(words.photo));
  const Size size = picture.size;
  const HostImage<std::uint8_t> trimap = read_trimap(words.trimap, size);
  timings.end_step("read");

  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  Matter matter(queue.device(), size);
  const Image<float> alpha(queue.device(), size);
  timings.end_step("build");
  {
    const ProgressBar bar(0);
    matter.run(queue, queue.upload(HostArray(io::to_rgb(picture, picture.bits))).image<Rgb>(),
               queue.upload(HostArray(trimap)).image<std::uint8_t>(), alpha,
               {.progress = [&](std::int64_t steps) { bar.show(0, counted(steps, "step")); }});
  }
  timings.end_step("solve");
  if (words.alpha) outputs.write(*words.alpha, encode_alpha(*words.alpha, queue.download(alpha)));
  if (words.rgba) {
    const DeviceArray rgba(queue.device(), {{ElementType::u8, 4}, size});
    matter.write_foreground(queue, rgba);
    outputs.write(*words.rgba, io::encode_array(rgba_ending, queue.download(rgba)));
  }
  outputs.commit();
  timings.end_step("write");

  const DeviceInfo& device = queue.device().info();
  const std::string written = words.alpha.value_or(words.rgba.value_or(""));
  const auto unknown = std::ranges::count(trimap.pixels(), 128);
  if (unknown == 0) note("the trimap has no grey, so nothing is unknown and the matte is hard");
  if (common.json) {
    print_json({{"device", device.id},
                {"output", written},
                {"width", size.width},
                {"height", size.height},
                {"unknown_pixels", unknown},
                {"timings_ms", timings.with_total()}});
  } else {
    print(concat(written, ": ", counted(unknown, "unknown pixel"), " in ", size, ", on ", device.id,
                 " (", device.name, ")\n"));
  }
  return done;
}

}  // namespace

Command add_matte_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser = app.add_subcommand("matte", "Find an object's soft outline, from a trimap");
  parser->footer("Example:\n  bifovea matte doll.png trimap.png -o alpha.png --rgba cut.png");
  parser->add_option("IMAGE", words->photo, "The photo")->required()->type_name("FILE");
  parser
      ->add_option("TRIMAP", words->trimap,
                   "White on the object, black on the background, and grey where unknown")
      ->required()
      ->type_name("FILE");
  parser
      ->add_option("-o,--output", words->alpha,
                   "The alpha: bytes in .png, or floats in .npy or .tif")
      ->type_name("FILE");
  parser->add_option("--rgba", words->rgba, "The object in its own colours, with that alpha")
      ->type_name("PICTURE");
  return {parser, [words](const CommonOptions& common) { return run(*words, common); }};
}

}  // namespace bifovea::cli
