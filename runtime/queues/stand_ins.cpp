#include "queues/stand_ins.hpp"

#include <unordered_map>

#include "device_state.hpp"

namespace bifovea::detail {
namespace {

/// A stand-in keeps this much of an array's offset, by which a launch may choose its loads.
constexpr std::size_t kept_alignment = 64;

/// `memory` is followed by its offset, if it is an image.
void put_in_place(Argument* memory, const Placing::Base& base) {
  memory->allocation = base.allocation;
  if (memory->channel_bytes == 0) {
    if (base.start == 0) return;
    throw ParameterError("a kernel takes that array as a buffer, so it cannot be a view");
  }
  memory->footprint.offset += static_cast<std::uint32_t>(base.start);
  pass(memory->footprint.offset / memory->channel_bytes, memory + 1);
}

}  // namespace

Placing::Placing(const Device& device, std::span<const DeviceArray> arrays) : arrays_(arrays) {
  std::unordered_map<const Allocation*, std::uint32_t> places;
  for (const DeviceArray& array : arrays) {
    const Region& region = array.region();
    const std::size_t start = region.offset / kept_alignment * kept_alignment;
    const auto [place, is_new] = places.try_emplace(region.allocation.get(), bases_.size());
    if (is_new) {
      if (!region.allocation || region.allocation->device() != device)
        throw ParameterError(concat("an array is not of this Device (", device.info().id, ')'));
      bases_.push_back({region.allocation, start});
    }
    bases_[place->second].start = std::min(bases_[place->second].start, start);
    base_of_array_.push_back(place->second);
  }
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    const Region& at = arrays[i].region();
    const PixelType pixel = arrays[i].pixel();
    const auto word = [](auto value) { return static_cast<std::uint32_t>(value); };
    layout_.insert(
        layout_.end(),
        {base_of_array_[i], word(at.offset - bases_[base_of_array_[i]].start), word(at.pitch),
         word(at.row_bytes), word(at.rows), word(at.depth), word(at.depth > 1 ? at.slice_pitch : 0),
         word(pixel.element), word(pixel.channels)});
  }
}

std::vector<std::shared_ptr<Allocation>> Placing::make_stand_ins() const {
  std::vector<std::shared_ptr<Allocation>> made;
  made.reserve(bases_.size());
  for (const Base& base : bases_)
    made.push_back(std::make_shared<Allocation>(base.allocation->device(), nullptr));
  return made;
}

std::vector<DeviceArray> Placing::arrays_in(
    std::span<const std::shared_ptr<Allocation>> stand_ins) const {
  std::vector<DeviceArray> arrays;
  for (std::size_t i = 0; i < arrays_.size(); ++i) {
    Region region = arrays_[i].region();
    region.allocation = stand_ins[base_of_array_[i]];
    region.offset -= bases_[base_of_array_[i]].start;
    arrays.emplace_back(std::move(region), arrays_[i].pixel());
  }
  return arrays;
}

void Template::replay(Queue& queue, std::span<const Placing::Base> bases) const {
  for (const Placing::Base& base : bases) queue.require_own(base.allocation.get(), "an array");
  LaunchChanges changes;
  for (std::size_t index = 0; index < recording->launches.size(); ++index) {
    const backend::Launch& launch = recording->launches[index];
    for (std::size_t place = 0; place < launch.arguments.size(); ++place) {
      const std::shared_ptr<Allocation>& allocation = launch.arguments[place].allocation;
      if (!allocation || !allocation->is_stand_in()) continue;
      const auto found = std::ranges::find(stand_ins, allocation);
      if (found == stand_ins.end())
        throw ParameterError("the work uses an argument of an earlier trace, which has no pixels");
      put_in_place(&changes.try_emplace(index, launch).first->second.arguments[place],
                   bases[found - stand_ins.begin()]);
    }
  }
  Internals::replay(queue, *recording, std::move(changes));
}

}  // namespace bifovea::detail
