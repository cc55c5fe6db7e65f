#include "video/feed.hpp"

#include <utility>

#include "video/source_names.hpp"

namespace bifovea::video {
namespace {

/// A live source gets more room, to ride out a reader's hiccup.
std::size_t frames_ahead(FrameFormat format, bool is_live) {
  constexpr std::size_t most_bytes = std::size_t{128} << 20;
  const std::size_t each = shape_of(format).row_bytes() * format.size.height;
  return std::clamp<std::size_t>(most_bytes / each, 1, is_live ? 16 : 4);
}

}  // namespace

Feed::Feed(std::string source, FeedOptions options)
    : source_(std::move(source)), options_(std::move(options)) {
  options_.validate();
  info_.name = without_password(source_);
  thread_ = std::thread([this] { work(); });
}

Feed::~Feed() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Feed::work() {
  std::exception_ptr failure;
  try {
    run();
  } catch (...) {
    failure = std::current_exception();
  }
  const std::lock_guard lock(mutex_);
  if (!has_ended_) failure_ = failure;
  has_ended_ = true;
  changed_.notify_all();
}

void Feed::reach(Stage stage, const std::function<void()>& update) {
  const std::lock_guard lock(mutex_);
  update();
  stage_ = stage;
  changed_.notify_all();
}

void Feed::run() {
  // Before the source, whose hardware decoder works on its queue.
  std::optional<FrameDelivery> delivery;
  const SourceOptions how{stop_, options_.timeout, options_.threads,
                          options_.decode == Decode::hardware};
  const auto source = options_.reconnect && can_reconnect(kind_of_source(source_))
                          ? open_reconnecting(source_, how, options_)
                          : open_frames(source_, how);
  reach(Stage::opened);

  std::optional<RawFrame> frame = source->next();
  if (!frame) return;
  const SourceFacts facts = source->facts();
  FrameConformer conformer(options_.conformity, options_, *frame, facts);
  reach(Stage::has_first_frame, [&] {
    info_.format = conformer.format();
    info_.rate = facts.rate;
    if (facts.count > 0) info_.estimated_frames = facts.count;
    info_.is_live = facts.is_live;
  });
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stop_ || target_; });
    if (stop_) return;
  }

  delivery.emplace(target());
  DecoderChoice decoder = choose_decoder(*source, delivery->queue());
  reach(Stage::has_decoder, [&] {
    info_.decoder = std::move(decoder.name);
    info_.decoder_reason = std::move(decoder.reason);
  });
  for (FrameClock clock(facts); frame && !stop_; frame = source->next()) {
    const double time = clock.time_of(*frame);
    reach(Stage::has_decoder, [&] {
      info_.damaged_frames += static_cast<int>(frame->is_damaged);
      info_.reconnections += static_cast<int>(frame->follows_reconnection);
    });
    auto pixels = conformer.conform(std::move(*frame));
    FedFrame delivered = delivery->deliver(std::move(pixels), conformer.format());
    delivered.time = time;
    push(std::move(delivered), clock);
  }
  // The reader need not wait while the decoder is taken down.
  reach(Stage::has_decoder, [&] { has_ended_ = true; });
}

DecoderChoice Feed::choose_decoder(FrameSource& source, Queue* queue) const {
  if (options_.decode == Decode::software) return {.reason = "it was asked for"};
  DecoderChoice choice = queue != nullptr ? source.try_hardware(*queue)
                                          : DecoderChoice{.reason = "no device was given"};
  if (options_.decode == Decode::hardware && !choice.is_hardware())
    throw DeviceError("cannot decode " + without_password(source_) +
                      " in hardware: " + choice.reason);
  return choice;
}

void Feed::push(FedFrame frame, FrameClock& clock) {
  std::unique_lock lock(mutex_);
  const auto has_room = [&] {
    return stop_ || frames_.size() < frames_ahead(frame.format, info_.is_live);
  };
  const auto may_drop = [&] {
    return info_.is_live &&
           (options_.dropping == Dropping::from_the_start ||
            (options_.dropping == Dropping::after_the_first_frame && requests_ > 1));
  };
  if (!may_drop() && !has_room()) {
    changed_.wait(lock, [&] { return has_room() || may_drop(); });
    clock.set_off();
  }
  // A sender that is ahead of real time can wait. A camera cannot.
  while (!changed_.wait_until(lock, clock.due(), has_room)) {
    frames_.pop_front();
    ++info_.dropped_frames;
  }
  frames_.push_back(std::move(frame));
  changed_.notify_all();
}

void Feed::wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_met) {
  constexpr std::chrono::milliseconds between_looks(25);
  while (!changed_.wait_for(lock, between_looks, [&] { return has_ended_ || is_met(); })) {
    lock.unlock();
    if (options_.cancelled && options_.cancelled())
      throw Cancelled("the wait for " + without_password(source_) + " was cancelled");
    lock.lock();
  }
}

bool Feed::await(Stage stage) {
  std::unique_lock lock(mutex_);
  wait_until(lock, [&] { return stage_ >= stage; });
  if (stage_ < stage && failure_) std::rethrow_exception(failure_);
  return stage_ >= stage;
}

void Feed::await_opening() {
  await(Stage::opened);
}

void Feed::await_first_frame() {
  if (!await(Stage::has_first_frame))
    throw FileError("cannot read " + without_password(source_) + ": it has no frames");
}

void Feed::start(FeedTarget target) {
  const std::lock_guard lock(mutex_);
  target_ = std::move(target);
  changed_.notify_all();
}

void Feed::await_decoder() {
  await(Stage::has_decoder);
}

std::optional<FedFrame> Feed::next() {
  std::unique_lock lock(mutex_);
  ++requests_;
  wait_until(lock, [&] { return !frames_.empty(); });
  if (frames_.empty()) {
    if (failure_) std::rethrow_exception(failure_);
    return std::nullopt;
  }
  FedFrame frame = std::move(frames_.front());
  frames_.pop_front();
  changed_.notify_all();
  return frame;
}

VideoInfo Feed::info() const {
  const std::lock_guard lock(mutex_);
  return info_;
}

}  // namespace bifovea::video
