#include "tests/support/guards.hpp"

namespace bifovea::test {
namespace {

constexpr std::size_t guard_bytes = 4096;
constexpr char pattern = '\xa5';

}  // namespace

std::shared_ptr<detail::Allocation> Guards::allocate(std::size_t bytes,
                                                     detail::Placement placement) {
  const std::size_t all = bytes + guard_bytes;
  auto memory =
      std::make_shared<detail::Allocation>(real_, real_.state().backend->allocate(all, placement));
  Queue(real_).upload(std::string(all, pattern), Buffer<char>({memory, 0, all, all, 1}));
  const std::lock_guard lock(mutex_);
  guards_.push_back({memory, bytes, guard_bytes, guard_bytes, 1});
  return memory;
}

std::string Guards::overruns() {
  const std::lock_guard lock(mutex_);
  Queue queue(real_);
  std::string found;
  for (const detail::Region& guard : guards_) {
    std::string bytes(guard_bytes, '\0');
    queue.download(Buffer<char>(guard), bytes);
    if (const std::size_t first = bytes.find_first_not_of(pattern); first != std::string::npos) {
      found +=
          detail::concat("byte ", guard.offset + first, " of ", guard.offset, " was written. ");
    }
  }
  std::erase_if(guards_, [](const auto& guard) { return guard.allocation.use_count() == 1; });
  return found;
}

}  // namespace bifovea::test
