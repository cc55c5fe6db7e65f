#pragma once

#include <bifovea/host_image.hpp>
#include <bifovea/pixels.hpp>

namespace bifovea::drawing {

inline constexpr int tag_rows = 7;  ///< In dots.

/// As much of the rectangle as lies in the frame.
void fill(HostView<Rgb> frame, Rect rect, Rgb colour);

/// A number on a tag of this colour, from (x, y), but moved to stay in the frame.
void draw_number(HostView<Rgb> frame, int x, int y, std::int64_t number, int dot, Rgb colour);

}  // namespace bifovea::drawing
