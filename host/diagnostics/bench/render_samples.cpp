// Writes the benchmark's rendered scenes, for the demo on a machine with no real samples.
#include <bifovea/io.hpp>
#include <bifovea/platform/files.hpp>
#include <iostream>

#include <bifovea/bench/cut_scene.hpp>
#include <bifovea/bench/motion_clip.hpp>
#include <bifovea/bench/stereo_workloads.hpp>
#include "video/frame_sink.hpp"

int main(int argc, char** argv) {
  using namespace bifovea;
  if (argc != 2) {
    std::cerr << "usage: bifovea_render_samples FOLDER\n";
    return 2;
  }
  try {
    const std::filesystem::path folder = argv[1];
    const auto pair = bench::aloe.load(std::nullopt);
    write_png(folder / "left.png", pair.left);
    write_png(folder / "right.png", pair.right);
    write_png(folder / "object.png", bench::render_cut_scene({600, 450}, 0).photo);
    system::PendingFile file(folder / "clip.y4m");
    const auto clip = video::create_video(file, bench::render_clip_frame(0).size(), {});
    for (int number = 0; number < bench::clip_frames / 2; ++number) {
      clip->write(bench::render_clip_frame(number));
    }
    clip->finish();
    file.commit();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
