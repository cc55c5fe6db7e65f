// Reading, writing and drawing, which need no device.
#include <bifovea/depth_files.hpp>
#include <bifovea/drawing.hpp>
#include <bifovea/grid_file.hpp>
#include <bifovea/io.hpp>
#include <bifovea/picture.hpp>
#include <bifovea/scribbles.hpp>
#include <cstring>
#include <limits>
#include <random>

#include "expect.hpp"
#include "scenes.hpp"

namespace released {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::uint8_t>;
using Shorts = std::vector<std::uint16_t>;

class Folder {
 public:
  Folder() { fs::create_directory(path_); }
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  fs::path operator/(const char* name) const { return path_ / name; }

 private:
  fs::path path_ =
      fs::temp_directory_path() / ("bifovea-" + std::to_string(std::random_device()()));
};

HostImage<float> some_floats() {
  return drawn<float>({3, 2}, [](int x, int y) {
    return x + y == 0 ? std::numeric_limits<float>::infinity() : x + 10.5F * y;
  });
}

void pictures(Queue& /*queue*/) {
  const Folder folder;
  write_png(folder / "grey.png", grey_noise());
  const Picture grey = read_picture(folder / "grey.png");
  expect(grey.size == scene_size && grey.channels == 1 && grey.bits == 8);
  expect(std::get<Bytes>(grey.samples) == grey_noise().pixels() && to_grey(grey) == grey_noise());
  write_png(folder / "colour.png", colour_noise());
  const Picture colour = read_picture((folder / "colour.png").string());
  expect(colour.channels == 3 && std::get<0>(colour.samples).at(4) == noise(1, 0, 1));
  expect_digest(to_grey(colour), "dc9cbec7");

  const Picture deep{.size = {2, 1}, .channels = 1, .bits = 16, .samples = Shorts{256, 4095}};
  expect(to_grey(deep).pixels() == Bytes{1, 15} && to_grey(deep, 12).pixels() == Bytes{16, 255});
  expect(to_grey(Picture{{1, 1}, 2, 8, Bytes{7, 255}})(0, 0) == 7);
  expect_near(to_grey(read_picture(stored / "inputs/ramp.jpg"))(10, 4), 100, 3);
  expect_throw<FileError>([&] { read_picture(folder / "missing.png"); });
}

void disparities_and_depths(Queue& /*queue*/) {
  const Folder folder;
  for (const char* name : {"disparity.pfm", "disparity.npy"}) {
    write_disparity(folder / name, some_floats());
    const HostImage<float> back = read_floats(folder / name);
    expect(back == some_floats() && read_floats(stored / name) == back);
    write_depth(folder / name, HostImage<float>({2, 1}, 1.5F));
    expect(read_floats(folder / name) == HostImage<float>({2, 1}, 1.5F));
  }
  write_disparity(folder / "disparity.png", some_floats());
  for (const fs::path& path : {folder / "disparity.png", stored / "disparity.png"}) {
    expect(std::get<Shorts>(read_picture(path).samples) == Shorts{0, 256, 512, 2688, 2944, 3200});
  }
  write_depth(folder / "depth.png", HostImage<std::uint16_t>({2, 1}, 1500));
  expect(std::get<Shorts>(read_picture(folder / "depth.png").samples) == Shorts{1500, 1500});

  const std::vector<CloudPoint> points{{.x = 1, .y = 2, .z = 3, .colour = {4, 5, 6}},
                                       {0.5F, 0, 2, {'r', 'g', 'b'}}};
  write_cloud(folder / "cloud.ply", points);
  const std::string cloud = bytes_in(folder / "cloud.ply");
  expect(cloud.starts_with("ply\nformat binary_little_endian 1.0\n") && cloud.ends_with("rgb"));
  expect(cloud.find("element vertex 2\n") != std::string::npos);
  float z = 0;
  std::memcpy(&z, &cloud.at(cloud.size() - 7), sizeof z);
  expect(z == 2);
}

void calibrations(Queue& /*queue*/) {
  const fs::path inputs = stored / "inputs";
  const Calibration middlebury = read_calibration({inputs / "calib.txt"});
  expect(middlebury.size == scene_size && middlebury.disparities == 16 && !middlebury.name.empty());
  expect(middlebury.metres_per_unit == 0.001 && !middlebury.is_unit_guessed);
  expect(middlebury.left.matrix[2] == 48 && middlebury.right.matrix[2] == 50);
  expect_near(middlebury.rig(scene_size).geometry().offset, 2);

  const Calibration guessed = read_calibration({inputs / "opencv.yml"});
  const std::vector<std::string>& notes = guessed.notes;
  expect(guessed.is_unit_guessed && std::ranges::count(notes, "") == 0 && !guessed.rectification);
  expect_near(guessed.pose.value().translation[0], -0.1);
  expect(guessed.rig(scene_size, 0).geometry().focal() >
         guessed.rig(scene_size, 1).geometry().focal());
  const CalibrationHints hints{.metres_per_unit = 0.01, .fisheye = true};
  const Calibration told = read_calibration({inputs / "opencv.xml"}, hints);
  expect(told.left.lens == Lens::fisheye && !told.is_unit_guessed);
  expect_near(told.pose.value().translation[0], -1);
  expect(read_calibration({inputs / "opencv.json"}, {0.01, false}).left.lens == Lens::standard);

  const Calibration ros = read_calibration({inputs / "right.yaml", inputs / "left.yaml"});
  const Calibration::Rectification& given = ros.rectification.value();
  expect(given.left_rotation == identity_matrix && given.right_rotation == identity_matrix);
  expect(given.left_projection[3] == 0 && given.right_projection[3] == -10);
  const Calibration own{"own",
                        ros.left,
                        ros.right,
                        std::nullopt,
                        Calibration::Rectification{identity_matrix, identity_matrix,
                                                   given.left_projection, given.right_projection},
                        scene_size,
                        16,
                        1,
                        false,
                        {}};
  expect_near(own.rig(scene_size).geometry().baseline, 0.1);
  const Calibration posed{.name = "posed", .left = ros.left, .right = ros.right, .pose = told.pose};
  expect_near(posed.rig(scene_size).geometry().baseline, 1);
}

void grids(Queue& /*queue*/) {
  using Values = std::vector<std::int32_t>;
  const GridEnergy grid = read_grid_energy(stored / "inputs/grid.txt");
  expect(grid.size() == Size{3, 2} && grid.cost0.pixels() == Values{9, 1, 0, 8, 3, -1});
  expect(grid.cost1.pixels() == Values{0, 2, 7, 1, 2, 6});
  expect(grid.right(1, 1) == 4 && grid.down(2, 0) == 5);
  const auto& [cost0, cost1, right, down] = grid;
  const GridEnergy copy{cost0, cost1, right, down};
  const HostMrf mrf = copy.mrf();
  expect(mrf.cost0(0, 1) == 8 && mrf.cost1(2, 0) == 7 && mrf.right(0, 0) == 2 &&
         mrf.down(0, 0) == 1);
}

Picture painted_with(Rgb object, Rgb background) {
  const auto strokes = drawn<Rgb>(scene_size, [&](int x, int y) {
    if (within({56, 28, 8, 4}, x, y)) return object;
    return within({5, 5, 20, 50}, x, y) ? background : Rgb{};
  });
  Bytes samples;
  for (const auto [red, green, blue] : strokes.pixels()) {
    samples.insert(samples.end(), {red, green, blue});
  }
  return {scene_size, 3, 8, samples};
}

void scribbles(Queue& /*queue*/) {
  const HostImage<Rgb> photo = disc_photo();
  const ScribbleColours usual, own{.object = {0, 255, 0}, .background = {0, 0, 255}};
  expect(usual.object == Rgb{255, 255, 207} && usual.background == Rgb{219, 0, 0});
  const Scribbles found = find_scribbles(painted_with(usual.object, usual.background), photo);
  expect(found.object_pixels == 32 && found.background_pixels == 1000 && !found.stray_colour);
  expect(found.marks(60, 30) == Mark::object && found.marks(10, 10) == Mark::background);

  const Picture painted = painted_with(own.object, own.background);
  expect(find_scribbles(painted, photo, own).marks == found.marks);
  const auto [marks, object_pixels, background_pixels, stray_colour] =
      find_scribbles(painted, photo, {{0, 255, 0}, {219, 0, 0}});
  expect(marks(10, 10) == Mark::none && object_pixels == 32 && background_pixels == 0);
  expect(stray_colour == own.background);
}

void drawing(Queue& /*queue*/) {
  const HostImage<Rgb> preview = disparity_preview(some_floats(), 1, 12);
  expect(preview(0, 0) == Rgb{} && preview(1, 0).blue > preview(1, 0).red);
  expect(preview(2, 1).red > preview(2, 1).blue);
  const Rgb first = colour_for(1);
  const auto labels = drawn<std::int32_t>({3, 1}, [](int x, int /*y*/) { return x; });
  expect(label_preview(labels).pixels() == std::vector{Rgb{}, first, colour_for(2)});
  expect(first != colour_for(2) && first != Rgb{});

  const Rgb ground{100, 100, 100};
  const Rect box{20, 20, 30, 30};
  const auto mask =
      drawn<std::uint8_t>(scene_size, [&](int x, int y) { return within(box, x, y) ? 255 : 0; });
  HostImage<Rgb> frame(scene_size, ground), photo = frame, heat = frame;
  const std::vector<Component> objects{{.box = box, .area = 900}};
  draw_objects(frame, mask, objects, std::vector<std::int64_t>{3});
  expect(frame(35, 40) != ground && frame(90, 60) == ground);
  expect(std::ranges::count(frame.pixels(), colour_for(3)) > 0);
  draw_faces(photo, std::vector<Face>{{box, 1, 0}});
  expect(photo(35, 35) == ground && photo != HostImage<Rgb>(scene_size, ground));
  draw_saliency(heat, mask, std::vector<Fixation>{{70, 10}});
  expect(heat(35, 35).red > heat(35, 35).blue && heat(5, 60).blue > heat(5, 60).red);
}

}  // namespace
}  // namespace released

int main(int argc, char** argv) {
  using namespace released;
  return run(argc, argv,
             {pictures, disparities_and_depths, calibrations, grids, scribbles, drawing});
}
