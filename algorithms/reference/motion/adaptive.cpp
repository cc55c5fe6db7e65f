// The adaptive model. "/" truncates toward zero.
#include <array>
#include <bit>
#include <bitset>
#include <cstdlib>

#include <bifovea/reference/background.hpp>

namespace bifovea::reference {
namespace {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;

class Adaptive final : public Model {
 public:
  Adaptive(FrameFormat format, const AdaptiveParameters& parameters)
      : w_(format.size.width),
        h_(format.size.height),
        channels_(format.channels),
        low_bits_(format.bits - 8),
        margin_x_(std::min(max_shift, w_ / 8)),
        margin_y_(std::min(max_shift, h_ / 8)),
        params_(parameters),
        cells_(Size{w_ + 2 * margin_x_, h_ + 2 * margin_y_}.area()),
        views_(format.size.area()),
        raw_(format.size),
        clean_(format.size.area()) {}

  Grey run(const Samples& frame) override {
    pixels_ = frame;
    const bool has_lost_range = low_bits_ > 0 && is_out_of_range();
    if (has_lost_range || (low_bits_ > 0 && frame_ == 0)) find_range();
    find_gain();
    find_shift();
    find_residual();
    if (has_lost_range || has_cast() || has_whole_picture_changed()) {
      std::ranges::fill(cells_, Cell{});
      gain_ = unit;
    }
    for_pixels([&](int x, int y) { classify(x, y); });
    clean_ = clean(raw_, {{{CleanUp::median, 5}, {CleanUp::dilate, 5}, {CleanUp::erode, 5}}},
                   moving_label)
                 .pixels();
    for_pixels([&](int x, int y) { learn(x, y); });
    if (rebasing()) {
      for (Cell& c : cells_) rebase(c);
      gain_ = unit;
    }
    ++frame_;
    return raw_;
  }

  [[nodiscard]] Samples background() const override {
    Samples samples;
    for_pixels([&](int x, int y) {
      const u32 colour = scale(cells_[cell_index(x, y)].background, inverse_gain());
      for (int k = 0; k < channels_; ++k) samples.push_back(lowest_ + (byte(colour, k) << shift_));
    });
    return samples;
  }

 private:
  static constexpr u8 background_label = 0, shadow_label = 127, moving_label = 255;
  // Global statistics
  static constexpr int unit = 256;      // a gain of one; gains lie in [1/4, 4)
  static constexpr int stat_grid = 64;  // points per side, for gain and residual
  static constexpr int points = stat_grid * stat_grid;
  static constexpr int settled_frames = 8, edge_reach = 3, least_edge = 24, least_cast = 8;
  static constexpr int still_weight = 8;  // a background point outvotes this many foreground ones
  static constexpr int dark = 24;         // channel sums outside [dark, bright] say nothing of gain
  static constexpr int bright = 740;
  static constexpr int clipped = 250;    // a channel this high may really be brighter
  static constexpr int shift_grid = 32;  // points per side, for the shift
  static constexpr int tiles = 4;        // tiles per side that vote on the shift
  static constexpr int max_shift = 16;
  static constexpr int shift_cost_cap = 96;  // so that objects do not steer the shift
  // Classification; thresholds and noise are in 1/fine grey levels
  static constexpr int sample_count = 16;
  static constexpr int fine = 64;
  static constexpr int noise_weight = 2;
  static constexpr int residual_weight = 2;
  static constexpr int shadow_darkest = 10;  // sixteenths of the background's brightness
  static constexpr int shadow_tint = 12;     // summed over three channels
  static constexpr int shadow_texture = 32;  // mean over eight neighbours, in channel sums
  static constexpr int shadow_reach = 2;
  // Learning
  static constexpr int sample_period = 8;  // frames between sample replacements, on average
  static constexpr int noise_frames = 32;
  static constexpr int noise_cap = 32;  // grey levels
  static constexpr int seen_cap = 1024;
  static constexpr int young_frames = 64;  // still time that overturns a background seen only once
  static constexpr int ghost_still = 4;    // frames at rest before the ghost test starts
  static constexpr int ghost_reach = 8;
  static constexpr int votes_for_a_ghost = 8;
  // Cells live in steadied coordinates and at the model's own exposure. All zero at the start.
  struct Cell {
    std::array<u32, sample_count> samples;  // see feature()
    u32 background;                         // running median colour
    u32 anchor;                             // colour when `still` last restarted
    u16 seen;   // frames that confirmed this background; 0: never in view
    u16 age;    // recent frames as foreground
    u16 still;  // frames as foreground of one colour
    u16 ghost;  // votes that the foreground is a ghost
    u16 noise;  // mean distance to the samples
  };

  // What classify leaves for learn, which must not read the cells of its neighbours.
  struct View {
    u32 colour, background;
    u8 distance;
  };

  static int byte(u32 v, int k) { return int(v >> 8 * k & 255); }
  static int sum(u32 v) { return byte(v, 0) + byte(v, 1) + byte(v, 2); }

  static int sad(u32 a, u32 b) {
    int d = 0;
    for (int k = 0; k < 4; ++k) d += std::abs(byte(a, k) - byte(b, k));
    return d;
  }

  static int scale_byte(int v, int gain) { return std::min(255, (v * gain + unit / 2) / unit); }

  static u32 scale(u32 v, int gain) {
    u32 out = 0;
    for (int k = 0; k < 3; ++k) out |= u32(scale_byte(byte(v, k), gain)) << 8 * k;
    return out;
  }

  // Brightness in the top byte and each channel's offset from it below. One SAD then weighs tint
  // above brightness, which is what shadows, ripples and blur mostly change.
  static u32 feature(u32 v) {
    const int grey = (sum(v) + 1) / 3;
    u32 out = u32(grey) << 24;
    for (int k = 0; k < 3; ++k) out |= u32(std::clamp(128 + byte(v, k) - grey, 0, 255)) << 8 * k;
    return out;
  }

  static u32 hash(u32 x, u32 y, u32 frame) {
    u32 v = x * 0x9E3779B1u + y * 0x85EBCA77u + frame * 0xC2B2AE3Du;
    v = (v ^ v >> 16) * 0x7FEB352Du;
    v = (v ^ v >> 15) * 0x846CA68Bu;
    return v ^ v >> 16;
  }

  int clamp_x(int x) const { return std::clamp(x, 0, w_ - 1); }
  int clamp_y(int y) const { return std::clamp(y, 0, h_ - 1); }
  int nearest(int x, int y) const { return clamp_y(y) * w_ + clamp_x(x); }
  int cell_index(int x, int y, int dx, int dy) const {
    return (y + dy + margin_y_) * (w_ + 2 * margin_x_) + x + dx + margin_x_;
  }
  int cell_index(int x, int y) const { return cell_index(x, y, dx_, dy_); }

  template <class F>
  void for_pixels(F f) const {
    for (int y = 0; y < h_; ++y)
      for (int x = 0; x < w_; ++x) f(x, y);
  }

  // Calls f(x, y, tile) at the centres of an n x n grid. Points repeat on small images.
  template <class F>
  void for_grid(int n, F f) const {
    const auto centre = [n](int i, int size) { return (2 * i + 1) * size / (2 * n); };
    for (int j = 0; j < n; ++j)
      for (int i = 0; i < n; ++i)
        f(centre(i, w_), centre(j, h_), j * tiles / n * tiles + i * tiles / n);
  }

  int sample(int x, int y, int k) const {
    return pixels_[(y * w_ + x) * channels_ + k % channels_];
  }
  std::pair<int, int> extremes(int x, int y) const {
    return std::minmax({sample(x, y, 0), sample(x, y, 1), sample(x, y, 2)});
  }

  u32 input(int x, int y) const {
    u32 colour = 0;
    for (int k = 0; k < 3; ++k)
      colour |= u32(std::clamp((sample(x, y, k) - lowest_) >> shift_, 0, 255)) << 8 * k;
    return colour;
  }

  // The pixel at the model's exposure, and the background behind it.
  View look(int x, int y) const {
    const Cell& c = cells_[cell_index(x, y)];
    const u32 in = input(x, y);
    u32 colour = 0;
    for (int k = 0; k < 3; ++k) {
      int v = scale_byte(byte(in, k), gain_);
      // Scaling a clipped highlight down must not make it darker than its background.
      if (gain_ < unit && byte(in, k) >= clipped) v = std::max(v, byte(c.background, k));
      colour |= u32(v) << 8 * k;
    }
    return {colour, c.seen ? c.background : colour, 0};
  }

  // For the three global figures, clean_ still holds the previous frame's mask.

  using Histogram = std::array<int, 4 * unit>;

  static int median(const Histogram& counts, int if_empty) {
    int total = 0;
    for (int n : counts) total += n;
    if (total == 0) return if_empty;
    int bin = 0;
    for (int below = counts[0]; 2 * below < total;) below += counts[++bin];
    return bin;
  }

  int weight(int x, int y) const { return clean_[y * w_ + x] ? 1 : still_weight; }

  bool is_out_of_range() const {
    int outside = 0, learnt_outside = 0;
    for_grid(stat_grid, [&](int x, int y, int) {
      const auto [low, high] = extremes(x, y);
      if (low >= lowest_ && high < lowest_ + (256 << shift_)) return;
      ++outside;
      const u32 learnt = cells_[cell_index(x, y)].background;
      const auto [least, most] = std::minmax({byte(learnt, 0), byte(learnt, 1), byte(learnt, 2)});
      learnt_outside += least == 0 || most == 255;
    });
    return shift_ < low_bits_ && (outside > points / 2 || learnt_outside > points / 16);
  }

  // Which values of a deep frame become the 256 levels.
  void find_range() {
    std::vector<int> lows, highs, steps;
    for_grid(stat_grid, [&](int x, int y, int) {
      lows.push_back(extremes(x, y).first);
      highs.push_back(extremes(x, y).second);
      const auto step = [&](int k) {
        return std::abs(sample(x, y, k) - sample(clamp_x(x + 1), y, k));
      };
      steps.push_back(std::max({step(0), step(1), step(2)}));
    });
    for (auto* values : {&lows, &highs, &steps}) std::ranges::sort(*values);
    const int low = lows[points / 100], high = highs[points - 1 - points / 100];
    const int quantum = steps.back() > 0 ? *std::ranges::upper_bound(steps, 0) : 0;
    const auto bits_in = [](int value) {
      return int(std::bit_width(unsigned(std::max(value, 0))));
    };
    const int noise = steps[points / 4];
    const int centred = bits_in(std::max({(high - low) / 128, noise - 1, quantum - 1}));
    const int from_zero = bits_in(std::max({high / 256, noise / 4 - 1, quantum - 1}));
    const bool is_centred = from_zero > centred + 1;
    shift_ = is_centred ? centred : from_zero;
    lowest_ = 0;
    if (shift_ > low_bits_ - 2) {
      shift_ = low_bits_;
    } else if (is_centred) {
      lowest_ = std::clamp((low + high) / 2 - (128 << shift_), 0, 65536 - (256 << shift_));
    }
  }

  bool has_cast() const {
    std::array<int, 4> votes{};
    for_grid(stat_grid, [&](int x, int y, int) {
      const View v = look(x, y);
      const auto change = [&](int k) { return byte(v.colour, k) - byte(v.background, k); };
      const int red = change(0) - change(2), green = change(1) - (change(0) + change(2)) / 2;
      const std::array casts{red, -red, green, -green};
      for (int i = 0; i < 4; ++i) votes[i] += casts[i] >= least_cast;
    });
    return 4 * std::ranges::max(votes) >= 3 * points;
  }

  // Foreground at rest that has the background's own edges, or that lies nearly everywhere.
  bool has_whole_picture_changed() const {
    int resting = 0, edges = 0, kept_edges = 0;
    std::bitset<tiles * tiles> zones;
    for_grid(stat_grid, [&](int x, int y, int tile) {
      if (cells_[cell_index(x, y)].still < settled_frames) return;
      ++resting;
      zones.set(tile);
      const View own = look(x, y), near = look(clamp_x(x + edge_reach), clamp_y(y + edge_reach));
      const int before = sum(near.background) - sum(own.background);
      if (std::abs(before) < least_edge) return;
      ++edges;
      kept_edges += 3 * (sum(near.colour) - sum(own.colour)) * before >= before * before;
    });
    const bool keeps_edges = edges >= 16 && 4 * kept_edges >= 3 * edges;
    return (keeps_edges && zones.count() >= 4 && resting >= points / 64) ||
           (zones.count() >= 14 && resting >= points / 4);
  }

  // The factor that takes the frame to the model's exposure. A median needs no exact alignment,
  // so the previous frame's shift serves.
  void find_gain() {
    Histogram ratios{};
    for_grid(stat_grid, [&](int x, int y, int) {
      const int now = sum(input(x, y)), before = sum(cells_[cell_index(x, y)].background);
      if (std::min(now, before) < dark || std::max(now, before) > bright) return;
      ratios[std::clamp((before * unit + now / 2) / now, unit / 4, 4 * unit - 1)] += weight(x, y);
    });
    gain_ = median(ratios, unit);
  }

  // The whole-pixel offset from frame to model. The first cheapest one in raster order is taken
  // only if most tiles prefer it to the present one: an object on a plain wall is not shake.
  void find_shift() {
    const int columns = 2 * margin_x_ + 1, shifts = columns * (2 * margin_y_ + 1);
    std::vector<std::array<int, tiles * tiles>> costs(shifts);
    for_grid(shift_grid, [&](int x, int y, int tile) {
      if (clean_[y * w_ + x]) return;
      const u32 colour = scale(input(x, y), gain_);
      const Cell& present = cells_[cell_index(x, y)];
      if (!present.seen) return;
      for (int dy = -margin_y_, s = 0; dy <= margin_y_; ++dy)
        for (int dx = -margin_x_; dx <= margin_x_; ++dx, ++s) {
          const Cell& c = cells_[cell_index(x, y, dx, dy)];  // unseen: neither for nor against
          costs[s][tile] +=
              std::min(shift_cost_cap, sad(colour, (c.seen ? c : present).background));
        }
    });
    int best = 0, best_cost = INT32_MAX;
    for (int s = 0; s < shifts; ++s) {
      int cost = 0;
      for (int c : costs[s]) cost += c;
      if (cost < best_cost) {
        best = s;
        best_cost = cost;
      }
    }
    const int present = (dy_ + margin_y_) * columns + dx_ + margin_x_;
    int votes = 0;
    for (int t = 0; t < tiles * tiles; ++t) votes += costs[best][t] < costs[present][t];
    if (2 * votes <= tiles * tiles) return;
    dx_ = best % columns - margin_x_;
    dy_ = best / columns - margin_y_;
  }

  // The typical error that gain and shift leave: blur, roll, a change of
  // tone curve. It raises every threshold for this frame, so that a bad frame does not flood.
  void find_residual() {
    Histogram errors{};
    for_grid(stat_grid, [&](int x, int y, int) {
      const View v = look(x, y);
      errors[sad(feature(v.colour), feature(v.background))] += weight(x, y);
    });
    residual_ = median(errors, 0);
  }

  void classify(int x, int y) {
    const Cell& c = cells_[cell_index(x, y)];
    View v = look(x, y);
    // Two samples must agree, so the distance is that of the second nearest.
    const u32 f = feature(v.colour);
    int first = 255, second = 255;
    for (u32 sample : c.samples) {
      const int d = sad(f, sample);
      second = std::min(second, std::max(first, d));
      first = std::min(first, d);
    }
    v.distance = u8(c.seen ? second : 0);
    const int slack = std::max(noise_weight * c.noise, residual_weight * residual_ * fine);
    u8 label = background_label;
    if (v.distance * fine > params_.threshold * fine + slack)
      label = params_.shadows && lowest_ == 0 && is_shadow(x, y, v) ? shadow_label : moving_label;
    views_[y * w_ + x] = v;
    raw_(x, y) = label;
  }

  // A shadow is somewhat darker, keeps the tint, and dims the neighbours by the same factor.
  bool is_shadow(int x, int y, const View& v) const {
    const int now = sum(v.colour), before = sum(v.background);
    if (now >= before || 16 * now <= shadow_darkest * before) return false;
    int tint = 0;
    for (int k = 0; k < 3; ++k)
      tint += std::abs(byte(v.colour, k) * before - byte(v.background, k) * now);
    if (tint >= (shadow_tint + residual_) * before) return false;
    int texture = 0;
    for (int j = -1; j <= 1; ++j)
      for (int i = -1; i <= 1; ++i) {  // the centre adds nothing
        const View n = look(clamp_x(x + i * shadow_reach), clamp_y(y + j * shadow_reach));
        texture += std::abs(sum(n.colour) * before - sum(n.background) * now);
      }
    return texture < 8 * shadow_texture * before;
  }

  void learn(int x, int y) {
    const int i = y * w_ + x;
    Cell& c = cells_[cell_index(x, y)];
    if (!c.seen) return restart(c, views_[i].colour);
    const u32 random = hash(x, y, frame_);
    if (clean_[i] != 0) return learn_foreground(c, x, y, random);
    learn_background(c, x, y, random);
  }

  // Noise belongs to the place rather than to its colour, so it stays.
  static void restart(Cell& c, u32 colour) {
    c.samples.fill(feature(colour));
    c.background = colour;
    c.seen = 1;
    c.age = c.still = c.ghost = 0;
  }

  void learn_background(Cell& c, int x, int y, u32 random) const {
    const View& v = views_[y * w_ + x];
    c.seen = u16(std::min(c.seen + 1, seen_cap));
    c.age /= 2;
    c.still = c.ghost = 0;
    if (raw_(x, y) != shadow_label)
      c.noise += (std::min<int>(v.distance, noise_cap) * fine - c.noise) /
                 std::min<int>(c.seen, noise_frames);
    // A young cell learns faster. Half of the samples come from the 3 x 3 neighbourhood, which
    // forgives the shake that a whole-pixel shift leaves.
    const int period = std::min(sample_period, 1 + c.seen / 8);
    if (int(random & 255) * period < 256) {
      const int n =
          nearest(x + int((random >> 9 & 63) % 3) - 1, y + int((random >> 15 & 63) % 3) - 1);
      const bool borrow = (random >> 8 & 1) && !clean_[n];
      c.samples[(random >> 24) % sample_count] = feature(borrow ? views_[n].colour : v.colour);
    }
    u32 stepped = 0;
    for (int k = 0; k < 3; ++k) {
      const int b = byte(c.background, k);
      stepped |= u32(std::clamp(byte(v.colour, k), b - 1, b + 1)) << 8 * k;
    }
    c.background = stepped;
  }

  // Foreground is never blended in: it replaces the background at once or not at all. The longer
  // a background has been seen, the more evidence that takes.
  void learn_foreground(Cell& c, int x, int y, u32 random) const {
    const u32 colour = views_[y * w_ + x].colour;
    ++c.age;
    if (c.still != 0 && sad(colour, c.anchor) < 3 * (params_.threshold + residual_)) {
      ++c.still;
    } else {
      c.still = 1;
      c.anchor = colour;
    }
    c.still = std::min(c.still, c.age);
    const int reach = 1 + int(random % ghost_reach);
    c.ghost = u16(c.still > ghost_still ? std::max(0, c.ghost + ghost_votes(x, y, reach)) : 0);
    const bool ghostly = c.ghost >= votes_for_a_ghost + c.seen / 4;
    const bool outlasted = c.still > young_frames + 2 * c.seen;
    if (ghostly || outlasted || c.age >= params_.absorb_frames) restart(c, colour);
  }

  // The outline of an object is in the frame; the outline of a ghost is only in the model.
  int ghost_votes(int x, int y, int reach) const {
    const View& v = views_[y * w_ + x];
    int votes = 0;
    for (int j = -1; j <= 1; ++j)
      for (int i = -1; i <= 1; ++i) {
        const int n = nearest(x + i * reach, y + j * reach);
        if (clean_[n]) continue;
        const int in_frame = sad(v.colour, views_[n].colour);
        const int in_model = sad(v.background, views_[n].background);
        votes += in_model > 2 * in_frame ? 1 : in_frame > in_model ? -2 : 0;
      }
    return votes;
  }

  // The model follows a large change of exposure.
  bool rebasing() const { return 3 * gain_ < 2 * unit || 2 * gain_ > 3 * unit; }
  int inverse_gain() const { return (unit * unit + gain_ / 2) / gain_; }

  void rebase(Cell& c) const {
    const int g = inverse_gain();
    for (u32& s : c.samples) {
      u32 colour = 0;  // undoes feature()
      for (int k = 0; k < 3; ++k)
        colour |= u32(std::clamp(byte(s, k) + byte(s, 3) - 128, 0, 255)) << 8 * k;
      s = feature(scale(colour, g));
    }
    c.background = scale(c.background, g);
    c.anchor = scale(c.anchor, g);
  }

  int w_, h_, channels_, low_bits_, margin_x_, margin_y_;
  AdaptiveParameters params_;
  std::vector<Cell> cells_;
  std::vector<View> views_;
  Grey raw_;
  std::vector<u8> clean_;
  Samples pixels_;
  u32 frame_ = 0;
  int lowest_ = 0, shift_ = low_bits_;
  int gain_ = unit, dx_ = 0, dy_ = 0, residual_ = 0;
};

}  // namespace

std::unique_ptr<Model> make_model(FrameFormat format, const AdaptiveParameters& parameters) {
  return std::make_unique<Adaptive>(format, parameters);
}

}  // namespace bifovea::reference
