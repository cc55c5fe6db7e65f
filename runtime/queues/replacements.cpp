// Giving a recording new inputs and outputs.
#include <algorithm>

#include "device_state.hpp"
#include "queues/recording.hpp"

namespace bifovea {

Replacement::Replacement(const DeviceArray& recorded, const DeviceArray& with)
    : recorded_(recorded.region()), with_(with.region()) {
  detail::require_shape("a replacement", with.shape(), recorded.shape());
}

namespace detail {
namespace {

bool is_buffer(const Argument& argument) {
  return argument.footprint.rows == 0;
}

/// A buffer reaches the kernel with no length, so it counts as all of its allocation.
Region region_of(const Argument& argument) {
  const Footprint& at = argument.footprint;
  const std::size_t bytes = argument.allocation->owned_bytes();
  if (is_buffer(argument)) return {argument.allocation, 0, bytes, bytes, 1};
  return {argument.allocation, at.offset, at.pitch, at.row_bytes, at.rows, at.depth,
          at.slice_pitch};
}

/// The view of the replacement that `used` is of the recorded memory. Nothing if it is not one.
std::optional<Region> moved(const Region& used, const Replacement& replacement) {
  const Region& old = replacement.recorded();
  if (used.offset < old.offset || used.pitch != old.pitch) return std::nullopt;
  if (used.depth > 1 && used.slice_pitch != old.slice_pitch) return std::nullopt;
  const std::size_t distance = used.offset - old.offset;
  const std::size_t z = old.depth > 1 ? distance / old.slice_pitch : 0;
  const std::size_t y = (distance - z * old.slice_pitch) / old.pitch;
  const std::size_t x = (distance - z * old.slice_pitch) % old.pitch;
  if (z + used.depth > old.depth || y + used.rows > old.rows || x + used.row_bytes > old.row_bytes)
    return std::nullopt;
  const Region& with = replacement.with();
  return Region{with.allocation, with.offset + z * with.slice_pitch + y * with.pitch + x,
                with.pitch,      used.row_bytes,
                used.rows,       used.depth,
                with.slice_pitch};
}

/// `arguments` starts at the pointer, and goes on with the offset and pitches of an image.
void rebind(std::span<Argument> arguments, const Region& region) {
  Argument& memory = arguments[0];
  if (is_buffer(memory)) {
    if (region.offset != 0 || region.pitch != region.row_bytes)
      throw ParameterError(
          "the recording uses that memory as a buffer, so a view cannot replace it");
    memory.allocation = region.allocation;
    return;
  }
  pass_region(region, memory.numbers, memory.channel_bytes, memory.footprint.is_array,
              arguments.data());
}

void check_among_themselves(const std::vector<Replacement>& replacements) {
  for (const Replacement& one : replacements) {
    const Region& old = one.recorded();
    const Region& with = one.with();
    if (old.row_bytes != with.row_bytes || old.rows != with.rows || old.depth != with.depth)
      throw ParameterError("a replacement must have the size of what it replaces");
    for (const Replacement& other : std::span(replacements.data(), &one)) {
      if (overlap(old, other.recorded())) throw ParameterError("some memory is replaced twice");
      if (overlap(with, other.with())) throw ParameterError("two replacements overlap");
    }
  }
}

}  // namespace

LaunchChanges replaced_launches(const std::vector<backend::Launch>& launches,
                                const std::vector<Replacement>& replacements) {
  if (replacements.empty()) return {};
  check_among_themselves(replacements);
  LaunchChanges changes;
  std::vector<bool> is_used(replacements.size());
  for (std::size_t index = 0; index < launches.size(); ++index) {
    const std::vector<Argument>& arguments = launches[index].arguments;
    for (std::size_t place = 0; place < arguments.size(); ++place) {
      if (!arguments[place].allocation) continue;
      const Region used = region_of(arguments[place]);
      const auto replaces = [&](const Replacement& one) { return overlap(used, one.recorded()); };
      const auto clashes = [&](const Replacement& one) { return overlap(used, one.with()); };
      const auto found = std::ranges::find_if(replacements, replaces);
      if (found == replacements.end()) {
        if (std::ranges::none_of(replacements, clashes)) continue;
        throw ParameterError("a replacement overlaps other memory that the recording uses");
      }
      const std::optional<Region> region = moved(used, *found);
      if (!region)
        throw ParameterError("the recording uses an image of which only a part is replaced");
      is_used[found - replacements.begin()] = true;
      backend::Launch& launch = changes.try_emplace(index, launches[index]).first->second;
      rebind(std::span(launch.arguments).subspan(place), *region);
    }
  }
  if (std::ranges::count(is_used, false) > 0)
    throw ParameterError("the recording does not use the memory that is to be replaced");
  return changes;
}

}  // namespace detail
}  // namespace bifovea
