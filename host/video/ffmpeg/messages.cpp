#include "video/ffmpeg/messages.hpp"

#include <array>
#include <cstdio>
#include <utility>

#include "video/ffmpeg/decoder.hpp"

namespace bifovea::ffmpeg {
namespace {

thread_local Listener* innermost_listener = nullptr;

}  // namespace

Listener::Listener() : outer_(std::exchange(innermost_listener, this)) {}

Listener::~Listener() {
  innermost_listener = outer_;
}

std::string Listener::explain(int status) const {
  return error_text(status) + (first_error_.empty() ? "" : " (" + first_error_ + ')');
}

void on_message(void* reporter, int level, const char* format, std::va_list arguments) {
  const bool is_of_our_decoder = Decoder::hear(reporter, level, format);
  Listener* listener = innermost_listener;
  if (listener == nullptr && !is_of_our_decoder)
    av().av_log_default_callback(reporter, level, format, arguments);
  if (listener == nullptr || level > AV_LOG_ERROR) return;
  listener->reporter_ = reporter;
  if (!listener->first_error_.empty()) return;
  std::array<char, 200> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  listener->first_error_.assign(text.data(), std::strcspn(text.data(), "\n"));
}

}  // namespace bifovea::ffmpeg
