// The objects that work on a batch: an ordinary one for each image.
#pragma once

#include <deque>

#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/internal/side_by_side.hpp>

#include "core/variants/sharing.hpp"

namespace bifovea::batches {

/// Those of one position: of its inputs, and of its inputs and then its results.
using Shapes = const std::vector<ArrayShape>&;
using Images = std::span<const DeviceArray>;

inline constexpr std::size_t most_members = 4096;

/// For each position, the shapes of its inputs.
std::vector<std::vector<ArrayShape>> shapes_by_position(const std::vector<Batch>& inputs);
/// What the members of a crew may take. The rest is for their arena, and for the caller.
std::size_t memory_for_a_crew(const Device& device);
/// Throws a ParameterError that says how the batch differs from the one that was learnt from.
void require_same_positions(std::span<const std::vector<ArrayShape>> learnt,
                            std::span<const std::vector<ArrayShape>> given);

/// Calls `work`, and adds the position to a ParameterError that it throws.
template <class Work>
auto at_position(std::size_t position, const Work& work) {
  try {
    return work();
  } catch (const ParameterError& error) {
    throw ParameterError(detail::concat(error.what(), " (image ", position, " of the batch)"));
  }
}

/// Members that keep nothing are built anew when the shapes change. If they would not all fit, the
/// batch is run in parts. Those that learn stay with their positions until they are dismissed.
enum class Members { keep_nothing, learn };

template <class Member>
class Crew {
 public:
  using Make = std::function<Member(Shapes)>;

  Crew(Device device, Make make, Members kind = Members::keep_nothing)
      : device_(std::move(device)), make_(std::move(make)), kind_(kind) {}

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] std::deque<Member>& members() { return members_; }
  [[nodiscard]] const std::vector<std::vector<ArrayShape>>& shapes() const { return shapes_; }

  /// Has members for as many of the positions as it can, from the first, and returns that number.
  std::size_t hire(std::span<const std::vector<ArrayShape>> positions, std::size_t first = 0) {
    const std::size_t suited = std::ranges::mismatch(shapes_, positions).in1 - shapes_.begin();
    if (kind_ == Members::learn && !members_.empty()) require_same_positions(shapes_, positions);
    if (suited == positions.size() || (is_full_ && suited == shapes_.size())) return suited;
    dismiss();
    try {
      build(positions, first);
    } catch (...) {
      dismiss();
      throw;
    }
    return members_.size();
  }

  void dismiss() {
    launches_.forget();
    members_.clear();
    shapes_.clear();
    is_full_ = false;
  }

  /// For when a member has replaced a buffer.
  void record_again() { launches_.forget(); }

  /// Enqueues work(queue, member, images) for each position, in the launches of one. After each
  /// part it calls collect(count), for the first `count` members.
  template <class Work>
  void run(Queue& queue, const std::vector<Batch>& inputs, const std::vector<Batch>& results,
           const Work& work, const std::function<void(std::size_t)>& collect = {}) {
    if (queue.device() != device_) throw ParameterError("the queue is of another Device");
    const auto turn = turns_.take(queue);
    detail::with_packed(queue, inputs, results, [&](std::span<const Batch> packed) {
      const auto positions = shapes_by_position(inputs);
      for (std::size_t first = 0, count = 0; first < positions.size(); first += count) {
        count = hire(std::span(positions).subspan(first), first);
        launches_.run(queue, packed, first, count, [&](Queue& on, std::size_t at, Images images) {
          at_position(first + at, [&] {
            if constexpr (std::is_invocable_v<Work, Queue&, Member&, Images>) {
              work(on, members_[at], images);
            } else {
              work(on, members_[at], images, at);
            }
          });
        });
        if (collect) collect(count);
      }
    });
  }

 private:
  void build(std::span<const std::vector<ArrayShape>> positions, std::size_t first) {
    if (kind_ == Members::learn)
      detail::require_range("the number of cameras", std::ssize(positions), 1, most_members);
    const std::size_t most_bytes = device_.allocated_bytes() + memory_for_a_crew(device_);
    const tuning::Sharing sharing(static_cast<int>(std::min(positions.size(), most_members)));
    while (members_.size() < positions.size() && !is_full_) {
      shapes_.push_back(positions[members_.size()]);
      members_.push_back(
          at_position(first + members_.size(), [&] { return make_(shapes_.back()); }));
      is_full_ = kind_ == Members::keep_nothing &&
                 (members_.size() == most_members || device_.allocated_bytes() > most_bytes);
    }
  }

  Device device_;
  Make make_;
  Members kind_;
  std::deque<Member> members_;
  std::vector<std::vector<ArrayShape>> shapes_;
  bool is_full_ = false;
  detail::SideBySide launches_;
  detail::QueueTurns turns_;
};

}  // namespace bifovea::batches
