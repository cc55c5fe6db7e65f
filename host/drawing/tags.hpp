#pragma once

#include <bifovea/labeling.hpp>
#include <bifovea/pixels.hpp>

namespace bifovea::drawing {

inline constexpr int tag_rows = 7;  ///< In dots.

/// As much of the rectangle as lies in the frame.
void fill(HostView<Rgb> frame, Rect rect, Rgb colour);

int tag_width(std::int64_t number, int dot);

/// A number on a tag of this colour, from (x, y), but moved to stay in the frame.
void draw_number(HostView<Rgb> frame, int x, int y, std::int64_t number, int dot, Rgb colour);

/// Each box in its id's colour, with the id above it.
void draw_numbered_boxes(HostView<Rgb> frame, std::span<const Component> objects,
                         std::span<const std::int64_t> ids);

}  // namespace bifovea::drawing
