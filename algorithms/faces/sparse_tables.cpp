#include "faces/sparse_tables.hpp"

#include "faces/growing_buffer.hpp"

namespace bifovea::sparse {
namespace {

constexpr int finest_bin_shift = 11;

std::uint32_t place_of(Granule granule, int cells, bool mirrored) {
  const int x = mirrored ? window_side - (1 << granule.scale) - granule.x : granule.x;
  const int phase = granule.y % 2 * 2 + x % 2;
  const int plane = granule.scale < 2 ? 4 * granule.scale + phase : 6 + granule.scale;
  return (plane * cells + granule.y / 2) * cells + x / 2;
}

Tables::WeakEntry entry_of(const Weak& weak, int cells, bool mirrored) {
  Tables::WeakEntry entry{weak.pairs, finest_bin_shift + weak.coarseness, {}, weak.votes};
  for (std::uint32_t& pair : entry.pairs) {
    pair = place_of(Granule::unpack(pair), cells, mirrored) |
           place_of(Granule::unpack(pair >> 16), cells, mirrored) << 16;
  }
  return entry;
}

}  // namespace

Tables::Tables(const Device& device, int cells)
    : weaks(device, 1), stages(device, 1), view_starts(device, 1), cells_(cells) {}

void Tables::upload(Queue& queue, std::span<const Pose> poses, bool mirrored) {
  std::vector<WeakEntry> weak_entries;
  std::vector<StageEntry> stage_entries;
  std::vector<std::int32_t> starts{0};
  for (const Pose& pose : poses) {
    for (int side = 0; side < (mirrored ? 2 : 1); ++side) {
      for (const Stage& stage : pose) {
        stage_entries.push_back({static_cast<int>(weak_entries.size()),
                                 static_cast<int>(stage.weaks.size()), stage.threshold});
        for (const Weak& weak : stage.weaks) weak_entries.push_back(entry_of(weak, cells_, side));
      }
      // A pose that training has not begun lets everything through.
      if (pose.empty()) stage_entries.push_back({0, 0, 0});
      starts.push_back(static_cast<int>(stage_entries.size()));
    }
  }
  faces::store(queue, weak_entries, weaks);
  faces::store(queue, stage_entries, stages);
  faces::store(queue, starts, view_starts);
  stage_count = static_cast<int>(stage_entries.size());
  view_count = static_cast<int>(starts.size()) - 1;
}

}  // namespace bifovea::sparse
