#include <bifovea/internal/candidate_list.hpp>

#include <numeric>

#include "core/variants/shapes.hpp"
#include "faces/growing_buffer.hpp"

namespace bifovea::faces {
namespace {

/// At least so many come with the count, in one transfer. A crowd of 60 faces makes about 2000.
constexpr int prefetched_entries = 8192;
constexpr std::size_t first_entries = 8 * prefetched_entries;
constexpr std::size_t most_prefetched_rows = 64;
constexpr std::size_t most_candidates = std::size_t{1} << 30;
constexpr std::uint16_t withdrawn = 0xffff;

}  // namespace

/// By counting: on a GPU the scan is so short that a sort by comparison would show.
std::vector<Candidate> in_reading_order(std::span<const Candidate> candidates) {
  std::vector<Candidate> ordered(candidates.begin(), candidates.end());
  std::vector<Candidate> next(candidates.size());
  for (const auto field : {&Candidate::x, &Candidate::y, &Candidate::view, &Candidate::level}) {
    std::uint16_t most = 0;
    for (const Candidate& candidate : ordered) most = std::max(most, candidate.*field);
    if (most == 0) continue;
    std::vector<std::uint32_t> places(most + 1);
    for (const Candidate& candidate : ordered) ++places[candidate.*field];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Candidate& candidate : ordered) next[places[candidate.*field]++] = candidate;
    ordered.swap(next);
  }
  return ordered;
}

CandidateList::CandidateList(const Device& device)
    : clear_(Program::built_in(device, "faces/clear_candidates.cl",
                               {{"GROUP_SIZE", tuning::plain_group_size}})
                 .kernel("clear_candidates")),
      entries_(device, first_entries) {}

void CandidateList::clear(Queue& queue) const {
  queue.launch(clear_, Grid{prefetched_entries / tuning::plain_group_size, 1}, entries_);
}

std::size_t CandidateList::fill(Queue& queue, const std::function<void()>& scan) {
  const auto rows =
      static_cast<int>(std::min({last_count_ / prefetched_entries + 1,
                                 entries_.size() / prefetched_entries, most_prefetched_rows}));
  if (!prefetched_ || prefetched_->view().size().height < rows)
    prefetched_.emplace(queue.device(), Size{prefetched_entries, rows});
  clear(queue);
  scan();
  detail::Region first = first_of(entries_, prefetched_entries);
  first.rows = prefetched_->view().size().height;
  queue.start_download(Image<Candidate>(first), *prefetched_).wait();
  return last_count_ = static_cast<std::uint32_t>(prefetched_->view()(0, 0).score);
}

std::vector<Candidate> CandidateList::gather(Queue& queue, const std::function<void()>& scan) {
  std::size_t count = fill(queue, scan);
  while (count >= entries_.size()) {
    if (count > most_candidates) {
      throw DeviceError(detail::concat("the cascade accepts ", count, " windows, but a list holds ",
                                       most_candidates, "; raise the scale or the minimum size"));
    }
    entries_ = Buffer<Candidate>(queue.device(), 1 + count + count / 4);
    count = fill(queue, scan);
  }

  if (count < prefetched_->view().size().area())
    return *candidates_in({prefetched_->view().row(0), 1 + count});
  return *candidates_in(queue.download(Buffer<Candidate>(first_of(entries_, 1 + count))));
}

std::optional<std::vector<Candidate>> CandidateList::candidates_in(
    std::span<const Candidate> entries) {
  const std::size_t count = static_cast<std::uint32_t>(entries[0].score);
  if (count >= entries.size()) return std::nullopt;
  std::vector<Candidate> candidates(entries.begin() + 1, entries.begin() + 1 + count);
  std::erase_if(candidates, [](const Candidate& one) { return one.view == withdrawn; });
  return candidates;
}

}  // namespace bifovea::faces
