#include <bifovea/internal/side_by_side.hpp>

#include "batches/arenas.hpp"
#include "batches/merging.hpp"
#include "device_state.hpp"
#include "queues/stand_ins.hpp"

namespace bifovea::detail {
namespace {

Template record_members(const Device& device, const Placing& placing, std::size_t count,
                        const SideBySide::Work& work) {
  Template made{nullptr, placing.make_stand_ins()};
  const std::vector<DeviceArray> images = placing.arrays_in(made.stand_ins);
  const std::size_t each = images.size() / count;
  Queue own(device);  // The caller's may be recording.
  std::vector<std::shared_ptr<RecordingState>> members;
  for (std::size_t member = 0; member < count; ++member) {
    members.push_back(Internals::collect(
        own, [&] { work(own, member, std::span(images).subspan(member * each, each)); }));
  }
  move_into_arenas(own, members);
  made.recording = merged(own, members);
  take_stock(*made.recording);
  return made;
}

/// Members run at the same time, so what one writes no other may touch.
void require_apart(std::span<const Batch> batches, std::size_t first_result) {
  struct Extent {
    const Region* region;
    bool is_written;
  };
  std::vector<Extent> all;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    for (const DeviceArray& image : batches[i]) all.push_back({&image.region(), i >= first_result});
  }
  std::ranges::sort(all, {}, [](const Extent& one) {
    return std::pair(one.region->allocation.get(), one.region->offset);
  });
  for (auto one = all.begin(); one != all.end(); ++one) {
    const std::size_t end = one->region->offset + span_bytes(*one->region);
    for (auto later = one + 1; later != all.end() && later->region->offset < end &&
                               later->region->allocation == one->region->allocation;
         ++later) {
      if ((one->is_written || later->is_written) && overlap(*one->region, *later->region))
        throw ParameterError("a result of the batch overlaps another of its images");
    }
  }
}

void copy_each(Queue& queue, const Batch& from, const Batch& to) {
  for (std::size_t i = 0; i < from.size(); ++i) queue.copy(from[i], to[i]);
}

}  // namespace

struct SideBySide::State {
  ByLayout<Template> templates;
};

SideBySide::SideBySide() : state_(std::make_unique<State>()) {}
SideBySide::SideBySide(SideBySide&& other) noexcept = default;
SideBySide& SideBySide::operator=(SideBySide&& other) noexcept = default;
SideBySide::~SideBySide() = default;

void SideBySide::run(Queue& queue, std::span<const Batch> batches, std::size_t first,
                     std::size_t count, const Work& work) {
  if (count == 0) return;
  std::vector<DeviceArray> images;
  images.reserve(count * batches.size());
  for (std::size_t position = first; position < first + count; ++position) {
    for (const Batch& batch : batches) images.push_back(batch[position]);
  }
  const Placing placing(queue.device(), images);
  state_->templates
      .get(placing, [&] { return record_members(queue.device(), placing, count, work); })
      .replay(queue, placing.bases());
}

void SideBySide::forget() {
  state_->templates.clear();
}

void require_same_length(std::span<const Batch> batches) {
  for (const Batch& batch : batches) {
    if (batch.size() == batches[0].size()) continue;
    throw ParameterError(concat("the batches of a run must have as many images as each other, not ",
                                batches[0].size(), " and ", batch.size()));
  }
}

void with_packed(Queue& queue, const std::vector<Batch>& inputs, const std::vector<Batch>& results,
                 const std::function<void(std::span<const Batch>)>& run) {
  std::vector<Batch> all = inputs;
  all.insert(all.end(), results.begin(), results.end());
  require_same_length(all);
  if (!results.empty()) require_apart(all, inputs.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].is_packed()) continue;
    all[i] = Batch(queue.device(), all[i].shapes());
    if (i < inputs.size()) copy_each(queue, inputs[i], all[i]);
  }
  run(all);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!results[i].is_packed()) copy_each(queue, all[inputs.size() + i], results[i]);
  }
}

}  // namespace bifovea::detail
