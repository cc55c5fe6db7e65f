// What convert_frame.cl does, a row at a time, in loops that a compiler vectorises.
#include <algorithm>

#include "imaging/yuv_gains.hpp"

namespace bifovea::imaging {
namespace {

template <class Sample>
class HostConversion {
 public:
  HostConversion(const StoredFormat& format, const Components<detail::HostRegion>& stored)
      : format_(format), stored_(stored), upright_(format.upright_size()) {}

  void run(Size size, Sample* result) {
    const int channels = format_.result().channels;
    for (auto& row : rows_) row.resize(size.width);
    for (int y = 0; y < size.height; ++y, result += std::size_t{1} * size.width * channels) {
      for (int c = 0; c < channels; ++c)
        size == upright_ ? read_row(c, y, rows_[c].data()) : average_row(c, y, size, rows_[c]);
      if (format_.colours > Colours::rgb) to_rgb(size.width);
      if (channels == 1) {
        std::ranges::copy(rows_[0], result);
      } else {
        interleave(size.width, rows_[0].data(), rows_[1].data(), rows_[2].data(), result);
      }
    }
  }

 private:
  /// One component of a row of the upright frame.
  void read_row(int component, int y, Sample* __restrict row) const {
    const bool is_chroma = component > 0;
    const int step = is_chroma ? format_.chroma_step : format_.luma_step;
    const int shift_x = is_chroma ? format_.chroma_shift_x : 0;
    const int shift_y = is_chroma ? format_.chroma_shift_y : 0;
    const auto line = [&](int stored_y) {
      const detail::HostRegion& plane = stored_[component];
      const int counted = format_.turn.from_bottom ? format_.size.height - 1 - stored_y : stored_y;
      return reinterpret_cast<const Sample*>(plane.data + (counted >> shift_y) * plane.pitch);
    };
    const auto place = [&](int x) {
      return ((format_.turn.from_right ? format_.size.width - 1 - x : x) >> shift_x) * step;
    };
    const int width = upright_.width;
    if (format_.turn.transposed) {
      for (int x = 0; x < width; ++x) row[x] = line(x)[place(y)];
    } else if (const Sample* from = line(y); step != 1 || shift_x > 1 || format_.turn.from_right) {
      for (int x = 0; x < width; ++x) row[x] = from[place(x)];
    } else if (shift_x == 0) {
      std::copy_n(from, width, row);
    } else {
      for (int x = 0; x < width / 2; ++x) row[2 * x] = row[2 * x + 1] = from[x];
      row[width - 1] = from[(width - 1) / 2];
    }
    if constexpr (sizeof(Sample) > 1) {
      const int padding = format_.padding_bits, mask = (1 << format_.bits) - 1;
      for (int x = 0; x < width; ++x) row[x] = row[x] >> padding & mask;
    }
  }

  /// Calls add(i, weight) for each of `from` pixels that pixel `at` of `to` covers.
  template <class Add>
  static void over_span(int at, int from, int to, const Add& add) {
    const int start = at * from, end = start + from;
    for (int i = start / to; i * to < end; ++i)
      add(i, static_cast<unsigned>(std::min(end, (i + 1) * to) - std::max(start, i * to)));
  }

  void average_row(int component, int y, Size size, std::vector<Sample>& row) {
    const auto [width, height] = upright_;
    whole_row_.resize(width);
    sums_.assign(size.width, height / 2);
    over_span(y, height, size.height, [&, across = width](int line, unsigned line_weight) {
      read_row(component, line, whole_row_.data());
      for (int x = 0; x < size.width; ++x) {
        unsigned sum = across / 2;
        over_span(x, across, size.width,
                  [&](int i, unsigned weight) { sum += weight * whole_row_[i]; });
        sums_[x] += line_weight * (sum / across);
      }
    });
    for (int x = 0; x < size.width; ++x) row[x] = static_cast<Sample>(sums_[x] / height);
  }

  void to_rgb(int width) {
    const YuvGains gains = gains_;
    Sample* __restrict first = rows_[0].data();
    Sample* __restrict second = rows_[1].data();
    Sample* __restrict third = rows_[2].data();
    // The terms of 8-bit samples fit 16 bits, which SSE2 and NEON multiply twice as fast.
    using Term = std::conditional_t<sizeof(Sample) == 1, std::int16_t, int>;
    const auto times = [](int gain, int value) { return Term(gain) * Term(value); };
    const auto sample = [most = Term(gains.most)](int sum) {
      return static_cast<Sample>(std::min(std::max(Term((sum + 2048) >> 12), Term{0}), most));
    };
    for (int x = 0; x < width; ++x) {
      const int grey = times(gains.luma, first[x] - gains.black);
      const int u = second[x] - gains.neutral, v = third[x] - gains.neutral;
      first[x] = sample(grey + times(gains.red_v, v));
      second[x] = sample(grey - times(gains.green_u, u) - times(gains.green_v, v));
      third[x] = sample(grey + times(gains.blue_u, u));
    }
  }

  static void interleave(int width, const Sample* red, const Sample* green, const Sample* blue,
                         Sample* __restrict pixels) {
    for (int x = 0; x < width; ++x, pixels += 3) {
      pixels[0] = red[x];
      pixels[1] = green[x];
      pixels[2] = blue[x];
    }
  }

  const StoredFormat& format_;
  const Components<detail::HostRegion>& stored_;
  Size upright_;
  YuvGains gains_ = gains_of(format_);
  std::array<std::vector<Sample>, 3> rows_;
  std::vector<Sample> whole_row_;
  std::vector<unsigned> sums_;
};

}  // namespace

void convert_on_host(const StoredFormat& format, const Components<detail::HostRegion>& stored,
                     Size size, void* result) {
  if (format.bits > 8)
    return HostConversion<std::uint16_t>(format, stored)
        .run(size, static_cast<std::uint16_t*>(result));
  HostConversion<std::uint8_t>(format, stored).run(size, static_cast<std::uint8_t*>(result));
}

}  // namespace bifovea::imaging
