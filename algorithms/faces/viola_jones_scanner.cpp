// The host's side of kernels_cl/faces/scan.cl.
#include "core/variants/faces.hpp"
#include "faces/grouping.hpp"
#include "faces/growing_buffer.hpp"
#include "faces/scales.hpp"
#include "faces/scanner.hpp"

namespace bifovea::faces {
namespace {

constexpr double cost_of_a_busy_tile = 20000;

using detail::divide_up;

/// The kernels' Job.
struct ScanJob {
  Size window;
  int tile_rows;
  int stages;
  int nodes;
  int first_coarse_level;
  int coarse_pitch, fine_pitch;
  int tilted_at;
  int table_words;
  float flattest;
};

/// The greatest contrast factor of a window whose standard deviation exceeds 10.
float flattest_scanned(Size window) {
  const double area = (window.width - 2) * (window.height - 2);
  const auto factor = static_cast<float>(0.1 / area);
  return area * factor < 0.1 ? factor : std::nextafter(factor, 0.0F);
}

int step_of(const Level& level) {
  return level.scale < 2 ? 2 : 1;
}

/// How many are scanned across and down. OpenCV deals the rows out to threads in whole steps, by
/// the width of the first level, and so sometimes leaves out the last.
Size windows_of(const Level& level, const Level& first, Size window) {
  const int across = level.size.width - window.width + 1;
  const int down = level.size.height - window.height + 1;
  if (across < 1 || down < 1) return {};
  const int step = step_of(level);
  const int stripes = divide_up(first.size.width - window.width + 1, 32);
  const int dealt = stripes * std::max(divide_up(down / step, stripes), 1);
  return {divide_up(across, step), std::min(divide_up(down, step), dealt)};
}

bool has_tilted_features(const ViolaJones& cascade) {
  return std::any_of(cascade.features.begin(), cascade.features.end(),
                     [](const ViolaJones::Feature& feature) { return feature.tilted; });
}

class ViolaJonesScanner final : public Scanner {
 public:
  ViolaJonesScanner(const Device& device, const ViolaJones& cascade,
                    const FaceParameters& parameters)
      : parameters_(parameters),
        shape_(tuning::scan_shape(device, cascade.window, has_tilted_features(cascade))),
        packed_(pack(cascade, shape_.table)),
        job_{.window = cascade.window,
             .tile_rows = shape_.table.rows,
             .stages = static_cast<int>(packed_.stages.size()),
             .nodes = packed_.node_count,
             .first_coarse_level = 0,
             .coarse_pitch = shape_.table.pitch(1),
             .fine_pitch = shape_.table.pitch(2),
             .tilted_at = shape_.table.tilted_at(),
             .table_words = shape_.table.words(),
             .flattest = flattest_scanned(cascade.window)},
        program_(Program::built_in(device, shape_.variant.file,
                                   {{"GROUP_SIZE", shape_.group_size},
                                    {"MOST_ROWS", shape_.most_rows},
                                    {"TABLE_WORDS", shape_.table_words},
                                    {"LBP", cascade.kind == Cascade::lbp}})),
        scan_(program_.kernel(shape_.variant.kernel).with_cost(cost_of_a_busy_tile)),
        withdraw_(program_.kernel("withdraw_skipped")),
        stages_(device, packed_.stages.size()),
        nodes_(device, packed_.nodes.size()),
        level_windows_(device, 1),
        tiles_(device, 1),
        spare_tables_(device, 1),
        failures_(device, 1) {}

  [[nodiscard]] std::vector<float> scales(Size photo) const override {
    return window_scales(photo, job_.window, parameters_);
  }

  void prepare(Queue& queue, const Pyramid& pyramid) override {
    store(queue, packed_.stages, stages_);
    store(queue, packed_.nodes, nodes_);
    packed_ = {};  // Stored once.

    const std::vector<Level>& levels = pyramid.levels();
    std::vector<Size> windows(levels.size());
    std::vector<Tile> tiles;
    // The small levels go first: their tiles hold the most faces, and so take the longest.
    for (int i = static_cast<int>(levels.size()) - 1; i >= 0; --i) {
      windows[i] = windows_of(levels[i], levels[0], job_.window);
      append_tiles(tiles, i, windows[i], {tile_columns, job_.tile_rows});
    }
    store(queue, windows, level_windows_);
    store(queue, tiles, tiles_);
    make_room(queue.device(), failures_, tiles.size() * job_.tile_rows);
    tile_count_ = static_cast<int>(tiles.size());
    if (shape_.table_words == 0) {
      const std::size_t tables = std::min(tile_count_, shape_.tiles_per_launch);
      make_room(queue.device(), spare_tables_, tables * job_.table_words);
    }
    job_.first_coarse_level = static_cast<int>(std::count_if(
        levels.begin(), levels.end(), [](const Level& level) { return step_of(level) == 2; }));
  }

  void scan(Queue& queue, const Pyramid& pyramid, const CandidateList& list) override {
    for (int first = 0; first < tile_count_; first += shape_.tiles_per_launch) {
      queue.launch(scan_, Grid{std::min(tile_count_ - first, shape_.tiles_per_launch), 1},
                   pyramid.pixels(), pyramid.level_table(), level_windows_, tiles_, first, job_,
                   stages_, nodes_, spare_tables_, failures_, list.entries(), list.capacity());
    }
    queue.launch(withdraw_, Grid{queue.device().info().compute_units, 1}, list.entries(),
                 list.capacity(), failures_, job_.tile_rows, job_.first_coarse_level);
  }

  [[nodiscard]] std::vector<Face> group(std::span<const Candidate> candidates,
                                        const Pyramid& pyramid) const override {
    std::vector<Face> windows;
    windows.reserve(candidates.size());
    std::vector<Size> boxes;
    for (const Level& level : pyramid.levels()) boxes.push_back(box_size(job_.window, level.scale));
    for (const Candidate& candidate : in_reading_order(candidates)) {
      const float scale = pyramid.levels()[candidate.level].scale;
      const Size box = boxes[candidate.level];
      const auto in_photo = [&](int place) { return nearest(static_cast<float>(place) * scale); };
      windows.push_back({{in_photo(candidate.x), in_photo(candidate.y), box.width, box.height}, 1});
    }
    std::vector<Face> faces = group_windows(windows, parameters_.neighbors);
    for (Face& face : faces) {
      face.box.width = std::min(face.box.width, pyramid.photo_size().width - face.box.x);
      face.box.height = std::min(face.box.height, pyramid.photo_size().height - face.box.y);
    }
    return faces;
  }

 private:
  FaceParameters parameters_;
  tuning::ScanShape shape_;
  PackedCascade packed_;
  ScanJob job_;
  Program program_;
  Kernel scan_, withdraw_;
  int tile_count_ = 0;
  Buffer<PackedCascade::Stage> stages_;
  Buffer<std::uint32_t> nodes_;
  Buffer<Size> level_windows_;
  Buffer<Tile> tiles_;
  Buffer<std::uint32_t> spare_tables_;
  Buffer<std::uint32_t> failures_;
};

class ViolaJonesModel final : public Model {
 public:
  explicit ViolaJonesModel(ViolaJones cascade) : cascade_(std::move(cascade)) {}

  [[nodiscard]] Cascade::Kind kind() const override { return cascade_.kind; }
  [[nodiscard]] Size window() const override { return cascade_.window; }
  [[nodiscard]] int stage_count() const override {
    return static_cast<int>(cascade_.stages.size());
  }
  [[nodiscard]] std::unique_ptr<Scanner> make_scanner(
      const Device& device, const FaceParameters& parameters) const override {
    return std::make_unique<ViolaJonesScanner>(device, cascade_, parameters);
  }

 private:
  ViolaJones cascade_;
};

}  // namespace

Cascade make_cascade(ViolaJones cascade) {
  cascade.validate();
  return Cascade(std::make_shared<ViolaJonesModel>(std::move(cascade)));
}

}  // namespace bifovea::faces
