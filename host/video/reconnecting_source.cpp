#include <thread>
#include <utility>

#include "video/frame_source.hpp"
#include "video/source_names.hpp"

namespace bifovea::video {
namespace {

class ReconnectingSource final : public FrameSource {
 public:
  ReconnectingSource(std::string input, const SourceOptions& options, VideoOptions how)
      : input_(std::move(input)), options_(options), how_(std::move(how)) {}

  std::optional<RawFrame> next() override {
    while (true) {
      try {
        if (auto frame = source_ ? source_->next() : connect()) {
          ++delivered_;
          failures_ = 0;
          return frame;
        }
        if (!facts_.is_live || has_given_up()) return std::nullopt;
        back_off(without_password(input_) + " has closed");
      } catch (const FileError& error) {
        const bool is_hopeless =
            delivered_ == 0 && dynamic_cast<const HopelessSource*>(&error) != nullptr;
        if (is_hopeless || has_given_up()) throw;
        back_off(error.what());
      }
    }
  }

  [[nodiscard]] SourceFacts facts() const override { return facts_; }

  DecoderChoice try_hardware(Queue& queue) override {
    decoding_queue_ = &queue;
    return source_->try_hardware(queue);
  }

 private:
  /// A download starts over, so it passes the frames that it has already given.
  std::optional<RawFrame> connect() {
    source_ = open_frames(input_, options_);
    std::optional<RawFrame> frame = source_->next();
    if (!frame) return std::nullopt;
    facts_ = source_->facts();
    if (decoding_queue_ != nullptr) source_->try_hardware(*decoding_queue_);
    for (std::int64_t passed = 0; frame && !facts_.is_live && passed < delivered_; ++passed)
      frame = source_->next();
    if (frame) frame->follows_reconnection = delivered_ > 0;
    return frame;
  }

  [[nodiscard]] bool has_given_up() const { return how_.attempts && failures_ >= *how_.attempts; }

  void back_off(const std::string& cause) {
    using namespace std::chrono;
    constexpr milliseconds first_wait(250), longest_wait(16'000), between_looks(25);
    source_.reset();
    const milliseconds wait = std::min(first_wait * (1 << std::min(failures_++, 16)), longest_wait);
    if (how_.on_note)
      how_.on_note(
          detail::concat(cause, "; trying again in ", duration<double>(wait).count(), " s"));
    for (const auto end = steady_clock::now() + wait; steady_clock::now() < end;) {
      if (options_.stop) throw system::Stopped();
      std::this_thread::sleep_for(between_looks);
    }
  }

  std::string input_;
  SourceOptions options_;
  VideoOptions how_;
  std::unique_ptr<FrameSource> source_;
  SourceFacts facts_;
  Queue* decoding_queue_ = nullptr;
  std::int64_t delivered_ = 0;
  int failures_ = 0;  ///< Since the last frame.
};

}  // namespace

std::unique_ptr<FrameSource> open_reconnecting(const std::string& input,
                                               const SourceOptions& options,
                                               const VideoOptions& how) {
  return std::make_unique<ReconnectingSource>(input, options, how);
}

}  // namespace bifovea::video
