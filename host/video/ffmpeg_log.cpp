#include "video/ffmpeg_log.hpp"

#include <charconv>
#include <cmath>
#include <cstdio>

#include <bifovea/internal/text.hpp>

namespace bifovea::video {
namespace {

using detail::contains;

/// The text after `key`, or nothing.
std::string after(const std::string& line, std::string_view key) {
  const std::size_t found = line.find(key);
  return found == std::string::npos ? "" : line.substr(found + key.size());
}

/// A line is any number of "[who @ address] ", then "[level] ", then the text.
std::pair<std::string, std::string> level_and_text(std::string line) {
  while (line.starts_with('[') && contains(line, "] ")) {
    std::string tag = line.substr(1, line.find("] ") - 1);
    line = after(line, "] ");
    if (!contains(tag, " @ ")) return {std::move(tag), std::move(line)};
  }
  return {"", std::move(line)};
}

void note_frame(FfmpegLog& log, const std::string& text) {
  if (text.starts_with("config in"))
    log.nominal_rate = parse_rate(after(text, "frame_rate: "), '/');
  Size size;
  if (std::sscanf(after(text, " s:").c_str(), "%9dx%9d", &size.width, &size.height) != 2) return;
  log.frame_sizes.push_back(size);
  ++log.frames;
  const std::string rest = after(text, " fmt:");
  const std::string format = rest.substr(0, rest.find(' '));
  log.has_16_bit_pixels =
      contains(format, "16") || contains(format, "48") || contains(format, "64");
}

void note_error(FfmpegLog& log, const std::string& text) {
  constexpr std::size_t enough = 200;
  // The demuxer runs ahead of the frames, which are sound up to the cut.
  if (contains(text, "prematurely") || contains(text, "partial file")) {
    log.truncated = true;
  } else if (log.frames > 0 && !log.damaged_frame) {
    log.damaged_frame = log.frames;
    log.errors.clear();
  }
  if (log.errors.size() < enough) log.errors.append(log.errors.empty() ? "" : "; ").append(text);
}

void note_input(FfmpegLog& log, const std::string& text) {
  int hours = 0;
  int minutes = 0;
  int seconds = 0;
  if (std::sscanf(text.c_str(), " Duration: %4d:%2d:%2d", &hours, &minutes, &seconds) == 3 &&
      std::min({hours, minutes, seconds}) >= 0) {
    log.seconds = (hours * 60 + minutes) * 60 + seconds + 0.5;
  }
  log.is_text |= text.starts_with("Input #0, tty,");
  const std::size_t end = text.find(" fps");
  if (log.average_rate == 0 && contains(text, ": Video: ") && end != std::string::npos) {
    const std::size_t start = text.substr(0, end).rfind(' ') + 1;  // 0 if there is no blank.
    std::from_chars(text.data() + start, text.data() + end, log.average_rate);
  }
}

}  // namespace

void FfmpegLog::note_line(const std::string& line) {
  const auto [level, text] = level_and_text(line);
  if (level == "error" || level == "fatal") return note_error(*this, text);
  (line.starts_with("[Parsed_showinfo") ? note_frame : note_input)(*this, text);
}

FrameRate FfmpegLog::rate() const {
  const double nominal = static_cast<double>(nominal_rate.frames) / nominal_rate.seconds;
  const bool plausible = average_rate >= 0.01 && average_rate <= 10'000;
  if (!plausible || std::abs(average_rate - nominal) < 0.01 * nominal) return nominal_rate;
  return {static_cast<int>(std::lround(100 * average_rate)), 100};
}

}  // namespace bifovea::video
