// The memory that a launch sees, and the traffic that its messages make.
#pragma once

#include <map>
#include <span>

#include "tests/igpu/thread.hpp"

namespace bifovea::igpu {

inline constexpr int line_bytes = 64;

struct Traffic {
  double messages = 0;
  double cache_lines = 0;   ///< The lines that each message touches, summed.
  double local_cycles = 0;  ///< Of local memory's 16 banks.
};

class Memory {
 public:
  /// With `undoable`, the buffers are left as they were found.
  explicit Memory(bool undoable) : undoable_(undoable) {}
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory();

  /// Returns the address that kernels know it by.
  std::uint64_t add_buffer(std::span<std::byte> bytes);
  void bind(int surface_index, std::uint64_t address) { surfaces_[surface_index] = address; }
  void start_group(std::size_t local_bytes);

  /// Throws std::runtime_error for an address outside every buffer.
  void serve(const Instruction& instruction, Thread& thread);

  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  /// Each line that was read and each that was written, once, had `scale` times as many groups run.
  [[nodiscard]] double bytes_moved(double scale) const;

 private:
  struct Buffer {
    std::span<std::byte> bytes;
    std::vector<bool> read, written;  ///< For each line.
  };
  struct Overwritten {
    std::byte* at;
    std::uint64_t old;
    int bytes;
  };

  /// Null past the end of local memory or a surface, which reads as zero.
  std::byte* reach(const Instruction& instruction, std::uint64_t address);
  void count_traffic(const Message& message);

  bool undoable_;
  std::vector<Buffer> buffers_;
  std::map<int, std::uint64_t> surfaces_;
  std::vector<std::byte> local_;
  std::vector<Overwritten> overwritten_;
  std::vector<std::uint64_t> touched_;  ///< By the present message: lines, or local words.
  Traffic traffic_;
};

}  // namespace bifovea::igpu
