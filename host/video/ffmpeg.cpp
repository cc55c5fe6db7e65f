#include "host/video/ffmpeg.hpp"

#include <cstdio>

#include "runtime/text.hpp"

namespace bifovea::video {
namespace {

using detail::contains;

/// The text after `key`, or nothing.
std::string after(const std::string& line, std::string_view key) {
  const std::size_t found = line.find(key);
  return found == std::string::npos ? "" : line.substr(found + key.size());
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> words, const std::string& job, const char* without,
               const system::StopFlag* stop) {
  words.insert(words.begin(), {"ffmpeg", "-hide_banner", "-nostdin", "-nostats", "-loglevel",
                               "repeat+level+info"});
  child_ = system::Child::start(words, stop);
  if (!child_) {
    throw FileError(job + ": that needs ffmpeg, which is not installed (apt install ffmpeg). " +
                    without);
  }
  log_reader_ = std::thread([this] {
    try {
      for (io::Reader log(child_->errors()); !log.peek(1).empty();) note_line(log.take_line(4096));
    } catch (const FileError&) {
      // Its exit status still tells how it went.
    }
  });
}

Ffmpeg::~Ffmpeg() {
  child_->kill();
  if (log_reader_.joinable()) log_reader_.join();
}

void Ffmpeg::note_line(const std::string& line) {
  constexpr std::size_t enough_errors = 200;
  const std::lock_guard lock(mutex_);
  int hours = 0;
  int minutes = 0;
  int whole_seconds = 0;
  if (line.starts_with("[Parsed_showinfo")) {
    Size size;
    if (std::sscanf(after(line, " s:").c_str(), "%9dx%9d", &size.width, &size.height) == 2 &&
        reports_sizes_) {
      sizes_.push_back(size);
      changed_.notify_one();
    }
    if (contains(line, "config in")) rate_ = parse_rate(after(line, "frame_rate: "), '/');
  } else if (contains(line, "[error] ") || contains(line, "[fatal] ")) {
    error_while_decoding_ |= decoding_;
    if (errors_.size() < enough_errors) {
      errors_ += (errors_.empty() ? "" : "; ") + after(line, "[error] ") + after(line, "[fatal] ");
    }
  } else if (std::sscanf(after(line, "Duration: ").c_str(), "%4d:%2d:%2d", &hours, &minutes,
                         &whole_seconds) == 3) {
    seconds_ = (hours * 60 + minutes) * 60 + whole_seconds + 0.5;
  }
  decoding_ |= contains(line, "Stream mapping:");
}

std::optional<Size> Ffmpeg::take_frame_size() {
  // The line is written before the frame is, so it is late only if this ffmpeg writes none.
  std::unique_lock lock(mutex_);
  reports_sizes_ = reports_sizes_ && changed_.wait_for(lock, std::chrono::seconds(2),
                                                       [&] { return !sizes_.empty(); });
  if (!reports_sizes_) return std::nullopt;
  const Size size = sizes_.front();
  sizes_.pop_front();
  return size;
}

FrameRate Ffmpeg::rate() const {
  const std::lock_guard lock(mutex_);
  return rate_;
}

double Ffmpeg::seconds() const {
  const std::lock_guard lock(mutex_);
  return seconds_;
}

std::optional<std::string> Ffmpeg::finish(bool errors_are_fatal) {
  if (log_reader_.joinable()) log_reader_.join();
  if (child_->wait() && !(errors_are_fatal && error_while_decoding_)) return std::nullopt;
  return errors_.empty() ? "ffmpeg ended early, and gave no reason" : "ffmpeg says: " + errors_;
}

}  // namespace bifovea::video
