// FFmpeg writes to standard error, URLs and their passwords included. What it says about our own
// work comes here instead.
#pragma once

#include <cstdarg>
#include <string>

namespace bifovea::ffmpeg {

/// While one lives, it gets what FFmpeg says on this thread.
class Listener {
 public:
  Listener();
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  /// FFmpeg's text for the status, and the first error that it has put in words.
  [[nodiscard]] std::string explain(int status) const;
  /// Whether that object of FFmpeg's has reported an error.
  [[nodiscard]] bool has_heard_from(const void* reporter) const { return reporter == reporter_; }

 private:
  friend void on_message(void* reporter, int level, const char* format, std::va_list arguments);

  Listener* outer_;
  std::string first_error_;
  const void* reporter_ = nullptr;  ///< Of the last error.
};

/// For av_log_set_callback. Messages about the rest of the process go to standard error as before.
void on_message(void* reporter, int level, const char* format, std::va_list arguments);

}  // namespace bifovea::ffmpeg
