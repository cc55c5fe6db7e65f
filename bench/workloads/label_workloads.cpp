#include <bifovea/bench/catalogue.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/reference/imaging.hpp>

namespace bifovea::bench {
namespace {

using Mask = HostImage<std::uint8_t>;

/// Each square of `cell` pixels on a side is set with probability 1/2.
Mask random_mask(Size size, int cell) {
  Mask mask(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      mask(x, y) = samples::lattice_value(x / cell, y / cell, 0) < 128 ? 0 : 255;
    }
  }
  return mask;
}

std::string labeling_checksum(const Labeling& labeling) {
  return detail::checksum(image_checksum(labeling.labels) +
                          components_checksum(labeling.components));
}

class LabelTrial final : public Trial {
 public:
  LabelTrial(const Device& device, std::shared_ptr<const Mask> pixels)
      : labeler_(device, pixels->size()), pixels_(std::move(pixels)) {}

  void run_from_host(Queue& queue) override { labeler_.run(queue, pixels_->view()); }

  void upload(Queue& queue) override {
    images_ = std::make_unique<Images>(
        Images{uploaded(queue, *pixels_), {queue.device(), pixels_->size()}});
  }

  void run(Queue& queue) override {
    labeler_.run(queue, images_->mask, images_->labels);
    queue.finish();
  }

  std::string checksum(Queue& queue) override {
    return labeling_checksum({queue.download(images_->labels), labeler_.components(queue)});
  }

 private:
  struct Images {
    Image<std::uint8_t> mask;
    Image<std::int32_t> labels;
  };

  Labeler labeler_;
  std::shared_ptr<const Mask> pixels_;
  std::unique_ptr<Images> images_;
};

Workload workload(const char* name, Size size, int cell) {
  const auto load = [=](const DataFolder&) -> Job {
    const auto mask = std::make_shared<const Mask>(random_mask(size, cell));
    return {[=](const Device& device) { return std::make_unique<LabelTrial>(device, mask); },
            [=] {
              const detail::Stopwatch watch;
              const Labeling labeling = reference::label(*mask, {});
              return ReferenceRun{watch.milliseconds(), labeling_checksum(labeling)};
            },
            {{shared_array(mask, *mask)}}};
  };
  return {name, size, {}, load};
}

}  // namespace

std::vector<Algorithm> label_algorithms() {
  return {{"label",
           5,
           photo_sizes,
           [](Size size) { return workload("", size, 1); },
           {workload("label-2048", {2048, 2048}, 1), workload("label-8192", {8192, 8192}, 4)}}};
}

}  // namespace bifovea::bench
