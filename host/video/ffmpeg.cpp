#include "video/ffmpeg.hpp"

namespace bifovea::video {

Ffmpeg::Ffmpeg(std::vector<std::string> words, const std::string& job, const char* without,
               const system::StopFlag* stop) {
  words.insert(words.begin(), {"ffmpeg", "-hide_banner", "-nostdin", "-nostats", "-loglevel",
                               "repeat+level+info"});
  child_ = system::Child::start(words, stop);
  if (!child_) {
    throw FileError(job + ": that needs ffmpeg, which is not installed (apt install ffmpeg). " +
                    without);
  }
  log_reader_ = std::thread([this] { read_log(); });
}

Ffmpeg::~Ffmpeg() {
  child_->kill();
  if (log_reader_.joinable()) log_reader_.join();
}

void Ffmpeg::read_log() {
  try {
    for (io::Reader lines(child_->errors()); !lines.peek(1).empty();) {
      const std::string line = lines.take_line(4096);
      const std::lock_guard lock(mutex_);
      log_.note_line(line);
      changed_.notify_one();
    }
  } catch (const FileError&) {
    // Its exit status still tells how it went.
  }
}

std::optional<Size> Ffmpeg::take_frame_size() {
  // The line is written before the frame is, so it is late only if this ffmpeg writes none.
  std::unique_lock lock(mutex_);
  reports_sizes_ = reports_sizes_ && changed_.wait_for(lock, std::chrono::seconds(2),
                                                       [&] { return !log_.frame_sizes.empty(); });
  if (!reports_sizes_) {
    log_.frame_sizes.clear();
    return std::nullopt;
  }
  const Size size = log_.frame_sizes.front();
  log_.frame_sizes.pop_front();
  return size;
}

FfmpegLog Ffmpeg::log() const {
  const std::lock_guard lock(mutex_);
  return log_;
}

std::string Ffmpeg::complaint() const {
  const std::string errors = log().errors;
  return errors.empty() ? "ffmpeg ended early, and gave no reason" : "ffmpeg says: " + errors;
}

bool Ffmpeg::finish() {
  if (log_reader_.joinable()) log_reader_.join();
  return child_->wait();
}

}  // namespace bifovea::video
