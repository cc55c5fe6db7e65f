#pragma once

#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

inline constexpr int clip_frames = 200;
inline constexpr const char* clip_files = "motion/vtest.avi|motion/vtest";

using Clip = std::vector<HostImage<Rgb>>;

/// The first frames of vtest, from the folder of them if there is one; or a rendered clip.
Clip load_clip(const DataFolder& data, int frames = clip_frames);

/// Textured shapes that cross a still, noisy scene of vtest's size.
HostImage<Rgb> render_clip_frame(int number, int walkers = 7);

/// Bilinear, with integers.
void scale_into(const HostImage<Rgb>& source, HostView<Rgb> target);

}  // namespace bifovea::bench
