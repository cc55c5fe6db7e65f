// Recording on arrays that have no memory, to replay on any that are laid out like them.
//
// A Replacement checks one array against a recording at each replay. Here the work is done once for
// each layout, the recording keeps none of the caller's memory alive, and any number of arrays may
// share an allocation.
#pragma once

#include <list>

#include "internals.hpp"

namespace bifovea::detail {

/// Where some arrays lie: which share an allocation, and how they are placed within it.
class Placing {
 public:
  /// Throws a ParameterError unless each is of that device.
  Placing(const Device& device, std::span<const DeviceArray> arrays);

  /// An allocation, and where the part of it starts that a stand-in represents.
  struct Base {
    std::shared_ptr<Allocation> allocation;
    std::size_t start = 0;
  };

  /// Equal for arrays that one recording can serve.
  [[nodiscard]] const std::vector<std::uint32_t>& layout() const { return layout_; }
  [[nodiscard]] const std::vector<Base>& bases() const { return bases_; }

  /// A new stand-in for each base.
  [[nodiscard]] std::vector<std::shared_ptr<Allocation>> make_stand_ins() const;
  /// The same arrays as it was given, in those.
  [[nodiscard]] std::vector<DeviceArray> arrays_in(
      std::span<const std::shared_ptr<Allocation>> stand_ins) const;

 private:
  std::span<const DeviceArray> arrays_;
  std::vector<Base> bases_;
  std::vector<std::uint32_t> base_of_array_;
  std::vector<std::uint32_t> layout_;
};

/// A recording on stand-ins.
struct Template {
  /// Enqueues it with a base in the place of each stand-in.
  void replay(Queue& queue, std::span<const Placing::Base> bases) const;

  std::shared_ptr<RecordingState> recording;
  std::vector<std::shared_ptr<Allocation>> stand_ins;
};

/// What was made for the layouts that were used last.
template <class Made>
class ByLayout {
 public:
  template <class Make>
  const Made& get(const Placing& placing, const Make& make) {
    constexpr std::size_t most_kept = 16;
    const auto found = std::ranges::find(kept_, placing.layout(), &Entry::first);
    if (found != kept_.end()) {
      kept_.splice(kept_.begin(), kept_, found);
    } else {
      if (kept_.size() == most_kept) kept_.pop_back();
      kept_.emplace_front(placing.layout(), make());
    }
    return kept_.front().second;
  }

  void clear() { kept_.clear(); }

 private:
  using Entry = std::pair<std::vector<std::uint32_t>, Made>;
  std::list<Entry> kept_;
};

}  // namespace bifovea::detail
