#include "core/variants/faces.hpp"

#include <algorithm>

#include "core/variants/knobs.hpp"

namespace bifovea::tuning {
namespace {

/// Below this, a tile is mostly the margin of its windows.
constexpr int fewest_rows = 4;
constexpr int reach_of_offsets = 1 << 16;

/// Keeps each launch short, since a GPU that drives a display is reset after a long one.
constexpr int tiles_per_unit = 256;
constexpr int spare_tables_per_unit = 4;

void fit_rows(faces::TileTable& table, int most_rows, int words) {
  table.rows = most_rows;
  while (table.rows > 0 && table.words() > words) --table.rows;
}

}  // namespace

// The arrays' sizes do not follow the window, so that all cascades of a kind share one program.
ScanShape scan_shape(const Device& on, Size window, bool tilted) {
  const DeviceInfo& device = on.info();
  const bool roomy = device.lane_support == LaneSupport::nvidia_warps;
  const int most_rows = roomy ? 32 : 16;  // What local memory holds.
  ScanShape shape{.group_size = 1,
                  .most_rows = std::min(chosen(on, knobs::scan_rows, most_rows), most_rows),
                  .table_words = roomy ? 7808 : 6912,
                  .tiles_per_launch = tiles_per_unit * device.compute_units,
                  .table = {window, 0, tilted}};
  fit_rows(shape.table, shape.most_rows, shape.table_words);
  const bool fits = shape.table.rows >= fewest_rows;
  shape.variant = pick_variant(on, variants::cascade_scan,
                               {.suits_cpu = fits, .cpu_knob = &knobs::scan_cpu_kernel});
  if (!shape.variant.is_for_cpu()) {
    shape.group_size = chosen(on, knobs::scan_group, device.kind == DeviceKind::cpu ? 64 : 256);
  }
  if (fits) return shape;

  shape.table_words = 0;
  shape.tiles_per_launch = spare_tables_per_unit * device.compute_units;
  fit_rows(shape.table, shape.most_rows, reach_of_offsets);
  return shape;
}

}  // namespace bifovea::tuning
