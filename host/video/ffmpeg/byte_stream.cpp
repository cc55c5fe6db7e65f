#include "video/ffmpeg/byte_stream.hpp"

namespace bifovea::ffmpeg {

AVIOInterruptCB Watchdog::callback() {
  return {[](void* self) { return static_cast<int>(static_cast<Watchdog*>(self)->has_barked()); },
          this};
}

bool Watchdog::has_barked() {
  const std::chrono::duration<double> silence = std::chrono::steady_clock::now() - since_;
  has_timed_out_ = has_timed_out_ || (timeout_ && silence.count() > *timeout_);
  return has_timed_out_ || stop_;
}

std::optional<std::string> Watchdog::verdict() const {
  if (stop_) throw system::Stopped();
  if (!has_timed_out_) return std::nullopt;
  return system::timeout_text(timeout_.value());
}

ByteStream::ByteStream(video::FfmpegInput& input, Watchdog& watchdog)
    : input_(input), watchdog_(watchdog) {}

ByteStream::~ByteStream() {
  if (ours_ != nullptr) av().av_free(ours_->buffer);
  av().avio_context_free(&ours_);
  av().avio_closep(&protocol_);
}

int ByteStream::open() {
  constexpr int buffer_bytes = 1 << 16;
  bool can_seek = !input_.bytes.empty();
  if (can_seek) {
    length_ = std::ssize(input_.bytes);
  } else if (!input_.piped) {
    // The prefix keeps a name with a colon a file's name.
    const std::string url = (input_.kind == video::SourceKind::url ? "" : "file:") + input_.name;
    const AVIOInterruptCB interrupt = watchdog_.callback();
    Dictionary options{{"overrun_nonfatal", "1"}};
    const int status =
        av().avio_open2(&protocol_, url.c_str(), AVIO_FLAG_READ, &interrupt, options.get());
    if (status < 0) return status;
    can_seek = (protocol_->seekable & AVIO_SEEKABLE_NORMAL) != 0;
    if (const std::int64_t bytes = av().avio_size(protocol_); bytes > 0) length_ = bytes;
  }
  const auto on_read = [](void* self, std::uint8_t* to, int count) {
    return static_cast<ByteStream*>(self)->read({to, static_cast<std::size_t>(count)});
  };
  const auto on_seek = [](void* self, std::int64_t offset, int whence) {
    return static_cast<ByteStream*>(self)->seek(offset, whence);
  };
  auto* buffer = static_cast<unsigned char*>(av().av_malloc(buffer_bytes));
  if (buffer != nullptr)
    ours_ = av().avio_alloc_context(buffer, buffer_bytes, 0, this, on_read, nullptr,
                                    can_seek ? +on_seek : nullptr);
  if (ours_ == nullptr) av().av_free(buffer);
  return ours_ != nullptr ? 0 : AVERROR(ENOMEM);
}

int ByteStream::read_pipe(std::span<std::uint8_t> to) {
  try {
    return static_cast<int>(
        input_.piped->take_some(to.size()).copy(reinterpret_cast<char*>(to.data()), to.size()));
  } catch (const FileError& error) {
    // The reader has named itself, as the demuxer will.
    const std::string_view text = error.what();
    failure_ = text.substr(text.find(input_.name + ": ") + input_.name.size() + 2);
  } catch (const std::exception&) {
    failure_ = "it was stopped";
  }
  return 0;
}

/// FFmpeg reports this as a fault, though a server that states no length has no other way to end.
bool ByteStream::is_close_of_endless_reply(int status) const {
  return status == AVERROR(EIO) && input_.kind == video::SourceKind::url &&
         input_.name.starts_with("http");
}

void ByteStream::keep_ends(std::string_view piece) {
  constexpr std::size_t head_bytes = 16384, tail_bytes = 16;
  if (position_ == std::ssize(head_)) head_ += piece.substr(0, head_bytes - head_.size());
  tail_ += piece.substr(piece.size() - std::min(piece.size(), tail_bytes));
  tail_.erase(0, tail_.size() - std::min(tail_.size(), tail_bytes));
}

int ByteStream::read(std::span<std::uint8_t> to) {
  if (failure_) return AVERROR_EOF;
  int count = 0;
  if (input_.piped) {
    count = read_pipe(to);
  } else if (protocol_ != nullptr) {
    count = av().avio_read_partial(protocol_, to.data(), static_cast<int>(to.size()));
  } else if (position_ < length_) {
    count = static_cast<int>(
        input_.bytes.copy(reinterpret_cast<char*>(to.data()), to.size(), position_));
  }
  if (count > 0) {
    keep_ends({reinterpret_cast<const char*>(to.data()), static_cast<std::size_t>(count)});
    position_ += count;
    watchdog_.renew();
    return count;
  }
  if (length_ && position_ < *length_) {
    failure_ =
        detail::concat("it was cut short, after ", position_, " of its ", *length_, " bytes");
  } else if (count < 0 && count != AVERROR_EOF && !is_close_of_endless_reply(count)) {
    failure_ = error_text(count);
  }
  return AVERROR_EOF;
}

std::int64_t ByteStream::seek(std::int64_t offset, int whence) {
  if (whence == AVSEEK_SIZE) return length_.value_or(AVERROR(ENOSYS));
  if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0) return AVERROR(EINVAL);
  const std::int64_t reached =
      protocol_ != nullptr ? av().avio_seek(protocol_, offset, SEEK_SET) : offset;
  if (reached >= 0) position_ = reached;
  return reached;
}

}  // namespace bifovea::ffmpeg
