#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

namespace bifovea::cli {

/// A short queue between two threads. Either may close it.
template <class Item>
class Channel {
 public:
  /// Waits for room. False if the channel is closed.
  bool push(Item item) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || items_.size() < capacity; });
    if (closed_) return false;
    items_.push_back(std::make_unique<Item>(std::move(item)));
    changed_.notify_all();
    return true;
  }

  /// Waits for an item. Nothing once the channel is closed and empty.
  std::unique_ptr<Item> pop() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !items_.empty(); });
    if (items_.empty()) return nullptr;
    std::unique_ptr<Item> item = std::move(items_.front());
    items_.pop_front();
    changed_.notify_all();
    return item;
  }

  [[nodiscard]] bool empty() const {
    const std::lock_guard lock(mutex_);
    return items_.empty();
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  static constexpr std::size_t capacity = 4;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::unique_ptr<Item>> items_;
  bool closed_ = false;
};

}  // namespace bifovea::cli
