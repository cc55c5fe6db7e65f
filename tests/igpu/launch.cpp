#include "tests/igpu/launch.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <numeric>

namespace bifovea::igpu {
namespace {

class Launch {
 public:
  Launch(const MachineKernel& kernel, Grid grid, int group_size,
         std::span<const HostArgument> arguments, bool undoable)
      : kernel_(kernel),
        grid_(grid),
        group_size_(group_size),
        constants_(kernel.constants),
        memory_(undoable),
        trips_(kernel.instructions.size()) {
    fresh_.waiting.resize(kernel.instructions.size() + 1);
    for (const auto& [index, argument] : kernel.surfaces)
      memory_.bind(index, memory_.add_buffer(arguments[argument].buffer));
    for (const Payload& payload : kernel.payloads) load(payload, arguments);
  }

  /// Steps through the groups by the golden ratio, which spreads any number of them evenly.
  Counts run(double most_instructions) {
    constexpr int fewest_groups = 8;
    const std::int64_t groups = std::int64_t{grid_.x} * grid_.y * grid_.z;
    auto step = static_cast<std::int64_t>(static_cast<double>(groups) / std::numbers::phi);
    while (std::gcd(step, groups) != 1) ++step;
    std::int64_t done = 0;
    for (; done < groups && (done < fewest_groups || instructions_ < most_instructions); ++done)
      run_group(done * step % groups);

    const double scale = static_cast<double>(groups) / static_cast<double>(done);
    const Traffic& traffic = memory_.traffic();
    Counts counts{
        static_cast<double>(groups * threads_in_group()),
        scale * instructions_,
        0,
        {scale * traffic.messages, scale * traffic.cache_lines, scale * traffic.local_cycles},
        memory_.bytes_moved(scale),
        longest_thread_,
        trips_};
    for (std::size_t i = 0; i < trips_.size(); ++i)
      counts.passes += (counts.trips[i] *= scale) * kernel_.instructions[i].passes;
    return counts;
  }

 private:
  [[nodiscard]] int threads_in_group() const {
    return (group_size_ + kernel_.simd_width - 1) / kernel_.simd_width;
  }

  void put(const Payload& payload, const void* bytes) {
    const int inline_bytes = kernel_.inline_bytes, size = kernel_.register_bytes;
    for (int i = 0; i < payload.bytes; ++i) {
      const int offset = payload.offset + i;
      const int gap = inline_bytes > 0 && offset >= inline_bytes ? size - inline_bytes : 0;
      fresh_.registers[size + kernel_.id_bytes + offset + gap] =
          static_cast<const std::byte*>(bytes)[i];
    }
  }

  void load(const Payload& payload, std::span<const HostArgument> arguments) {
    const std::string& what = payload.what;
    if (what == "arg_byvalue") {
      put(payload, &arguments[payload.argument].value[payload.offset_in_argument]);
    } else if (what == "arg_bypointer" || what == "buffer_address" || what == "const_base") {
      const std::uint64_t address =
          memory_.add_buffer(what == "const_base" ? std::as_writable_bytes(std::span(constants_))
                                                  : arguments[payload.argument].buffer);
      put(payload, &address);
    } else if (what == "local_size" || what == "enqueued_local_size") {
      put(payload, std::array{group_size_, 1, 1}.data());
    } else if (what == "group_count") {
      put(payload, std::array{grid_.x, grid_.y, grid_.z}.data());
    } else if (what != "global_id_offset" && what != "buffer_offset" &&
               what != "private_base_stateless") {
      throw std::runtime_error("cannot give a kernel its " + what);
    }
  }

  void run_group(std::int64_t group) {
    const int width = kernel_.simd_width;
    threads_.assign(threads_in_group(), fresh_);
    for (int index = 0; Thread & thread : threads_) {
      // The first register's words 1, 6 and 7 say which group it is.
      thread.write(4, static_cast<int>(group % grid_.x));
      thread.write(24, static_cast<int>(group / grid_.x % grid_.y));
      thread.write(28, static_cast<int>(group / grid_.x / grid_.y));
      for (int i = 0; kernel_.id_bytes > 0 && i < width; ++i)
        thread.write(kernel_.register_bytes + 2 * i, static_cast<std::uint16_t>(index * width + i));
      thread.active = first_channels(std::min(width, group_size_ - index++ * width));
    }
    memory_.start_group(kernel_.local_bytes);
    std::vector<double> lengths(threads_.size());
    while (!std::ranges::all_of(threads_, &Thread::has_ended)) {
      for (std::size_t i = 0; i < threads_.size(); ++i) lengths[i] += run_to_barrier(threads_[i]);
    }
    instructions_ += std::accumulate(lengths.begin(), lengths.end(), 0.0);
    longest_thread_ = std::max(longest_thread_, std::ranges::max(lengths));
  }

  /// Returns how many instructions that took.
  double run_to_barrier(Thread& thread) {
    double count = 0;
    while (!thread.has_ended) {
      thread.active |= std::exchange(thread.waiting[thread.next], 0);
      ++trips_[thread.next];
      ++count;
      const Instruction& instruction = kernel_.instructions[thread.next++];
      const Operation operation = instruction.operation;
      if (operation == Operation::barrier) break;
      if (operation == Operation::end_of_thread) {
        thread.has_ended = true;
      } else if (operation == Operation::message) {
        memory_.serve(instruction, thread);
      } else if (operation >= Operation::jmpi) {
        thread.follow(instruction);
      } else if (operation != Operation::nothing) {
        compute(instruction, thread);
      }
    }
    return count;
  }

  const MachineKernel& kernel_;
  Grid grid_;
  int group_size_;
  std::string constants_;
  Memory memory_;
  Thread fresh_;
  std::vector<Thread> threads_;
  std::vector<double> trips_;
  double instructions_ = 0;
  double longest_thread_ = 0;
};

}  // namespace

Counts run_whole(const MachineKernel& kernel, Grid grid, int group_size,
                 std::span<const HostArgument> arguments) {
  return Launch(kernel, grid, group_size, arguments, false)
      .run(std::numeric_limits<double>::infinity());
}

Counts run_sample(const MachineKernel& kernel, Grid grid, int group_size,
                  std::span<const HostArgument> arguments, double instructions) {
  return Launch(kernel, grid, group_size, arguments, true).run(instructions);
}

}  // namespace bifovea::igpu
