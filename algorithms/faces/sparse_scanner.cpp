#include "core/variants/variants.hpp"
#include "faces/growing_buffer.hpp"
#include "faces/scanner.hpp"
#include "faces/sparse_grouping.hpp"
#include "faces/sparse_roll.hpp"

namespace bifovea::sparse {
namespace {

constexpr double cost_of_a_crowded_tile = 50000;

using faces::Pyramid;

class Scanner final : public faces::Scanner {
 public:
  Scanner(const Device& device, const Model& model, const FaceParameters& parameters)
      : model_(model),
        parameters_(parameters),
        variant_(tuning::pick_variant(device, tuning::variants::sparse_scan)),
        program_(Program::built_in(device, variant_.file)),
        halve_(program_.kernel("halve_picture")),
        scan_(program_.kernel(variant_.kernel).with_cost(cost_of_a_crowded_tile)),
        tables_(device, tile_cells),
        jobs_(device, 1),
        second_jobs_(device, 1) {}

  /// The pyramid holds only octaves; the scan cuts each scale from one of them.
  [[nodiscard]] std::vector<float> scales(Size photo) const override {
    const std::vector<Layer> layers = lay_out_layers(photo, model_, parameters_);
    std::vector<float> octaves;
    for (int i = 0; !layers.empty() && i <= layers.back().octave; ++i) {
      octaves.push_back(static_cast<float>(1 << i));
    }
    return octaves;
  }

  void prepare(Queue& queue, const Pyramid& pyramid) override {
    if (tables_.view_count == 0) tables_.upload(queue, model_.poses, model_.mirrored);
    layers_ = lay_out_layers(pyramid.photo_size(), model_, parameters_);
    const std::vector<TileJob> jobs =
        lay_out_tiles(layers_, pyramid.photo_size(), model_.box, pyramid.levels());
    faces::store(queue, jobs, jobs_);
    job_count_ = static_cast<int>(jobs.size());
  }

  void scan(Queue& queue, const Pyramid& pyramid, const faces::CandidateList& list) override {
    const auto picture = [&](std::size_t octave) {
      const faces::Level& level = pyramid.levels()[octave];
      return PictureEntry{level.offset, level.pitch, level.size};
    };
    for (std::size_t octave = 2; octave < pyramid.levels().size(); ++octave) {
      const Size size = picture(octave).size;
      queue.launch(halve_, {detail::divide_up(size.width, group_size), size.height},
                   pyramid.pixels(), picture(octave - 1), picture(octave));
    }
    launch(queue, pyramid, jobs_, job_count_, list);
  }

  [[nodiscard]] std::vector<Face> group(std::span<const faces::Candidate> candidates,
                                        const Pyramid& pyramid) const override {
    hits_.clear();
    for (const faces::Candidate& candidate : candidates) {
      const Layer& layer = layers_[candidate.level];
      const auto [x, y] = layer.in_photo(2 * candidate.x + window_cells,
                                         2 * candidate.y + window_cells, pyramid.photo_size());
      std::uint64_t rank = 0;
      for (const std::uint16_t part : {candidate.level, candidate.view, candidate.y, candidate.x})
        rank = rank << 16 | part;
      hits_.push_back({x, y, layer.scale, layer.roll, candidate.score, rank});
    }
    return group_hits(hits_, pyramid.photo_size(), model_, parameters_.neighbors);
  }

  /// A mean of the scanned rolls cannot pass the outermost, so faces near that get a second look.
  void refine(Queue& queue, const Pyramid& pyramid, faces::CandidateList& list,
              std::span<Face> found) override {
    if (parameters_.neighbors == 0) return;
    for (RollProbe& probe : roll_probes(found, model_, pyramid)) {
      faces::store(queue, probe.jobs, second_jobs_);
      const auto count = static_cast<int>(probe.jobs.size());
      probe.set_rolls(
          list.gather(queue, [&] { launch(queue, pyramid, second_jobs_, count, list); }));
    }
  }

 private:
  void launch(Queue& queue, const Pyramid& pyramid, const Buffer<TileJob>& jobs, int count,
              const faces::CandidateList& list) const {
    queue.launch(scan_, {count, 1}, pyramid.pixels(), jobs, model_.box, tables_.weaks,
                 tables_.stages, tables_.view_starts, tables_.view_count, list.entries(),
                 list.capacity());
  }

  const Model& model_;
  FaceParameters parameters_;
  tuning::Variant variant_;
  Program program_;
  Kernel halve_;
  Kernel scan_;
  Tables tables_;
  std::vector<Layer> layers_;
  mutable std::vector<Hit> hits_;  ///< Fresh pages for a crowd take longer than grouping it.
  Buffer<TileJob> jobs_;
  Buffer<TileJob> second_jobs_;
  int job_count_ = 0;
};

class CascadeModel final : public faces::Model {
 public:
  explicit CascadeModel(sparse::Model model) : model_(std::move(model)) {}

  [[nodiscard]] Cascade::Kind kind() const override { return Cascade::sparse; }
  [[nodiscard]] Size window() const override { return model_.box; }
  [[nodiscard]] int stage_count() const override {
    return static_cast<int>(std::ranges::max(model_.poses, {}, &Pose::size).size());
  }
  [[nodiscard]] std::unique_ptr<faces::Scanner> make_scanner(
      const Device& device, const FaceParameters& parameters) const override {
    return std::make_unique<Scanner>(device, model_, parameters);
  }

 private:
  sparse::Model model_;
};

}  // namespace

Cascade make_cascade(Model model) {
  return Cascade(std::make_shared<CascadeModel>(std::move(model)));
}

}  // namespace bifovea::sparse
