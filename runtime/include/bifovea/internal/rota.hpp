#pragma once

#include <bifovea/queue.hpp>

namespace bifovea::detail {

/// Like SideBySide, for members that do not move in step: each run takes whichever of them have
/// work, in the launches of one. docs/internals/framework.md explains.
class Rota {
 public:
  /// Records each member's work, which is on memory of its own, and compiles what joins them.
  Rota(const Device& device, std::size_t members,
       const std::function<void(Queue&, std::size_t member)>& work);
  Rota(const Rota&) = delete;
  Rota& operator=(const Rota&) = delete;
  ~Rota();

  /// Enqueues the work of these members, each named once.
  void run(Queue& queue, std::span<const std::size_t> members);

 private:
  class Team;
  std::vector<std::unique_ptr<Team>> teams_;
};

}  // namespace bifovea::detail
