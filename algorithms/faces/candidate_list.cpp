#include <bifovea/internal/candidate_list.hpp>

#include <numeric>

#include "core/variants/shapes.hpp"
#include "faces/growing_buffer.hpp"

namespace bifovea::faces {
namespace {

/// They come with the count, in one transfer. A crowd of 60 faces makes about 2000.
constexpr int prefetched_entries = 8192;
constexpr std::size_t first_entries = 8 * prefetched_entries;
constexpr std::size_t most_candidates = std::size_t{1} << 30;
constexpr std::uint16_t withdrawn = 0xffff;

/// Stable, by counting: on a GPU the scan is so short that a sort by comparison would show.
void sort_by(std::uint16_t Candidate::*field, std::vector<Candidate>& candidates) {
  std::uint16_t most = 0;
  for (const Candidate& candidate : candidates) most = std::max(most, candidate.*field);
  if (most == 0) return;
  std::vector<std::uint32_t> places(most + 1);
  for (const Candidate& candidate : candidates) ++places[candidate.*field];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  std::vector<Candidate> sorted(candidates.size());
  for (const Candidate& candidate : candidates) sorted[places[candidate.*field]++] = candidate;
  candidates.swap(sorted);
}

}  // namespace

CandidateList::CandidateList(const Device& device)
    : clear_(Program::built_in(device, "faces/clear_candidates.cl",
                               {{"GROUP_SIZE", tuning::plain_group_size}})
                 .kernel("clear_candidates")),
      entries_(device, first_entries) {}

void CandidateList::clear(Queue& queue) const {
  queue.launch(clear_, Grid{prefetched_entries / tuning::plain_group_size, 1}, entries_);
}

std::size_t CandidateList::fill(Queue& queue, const std::function<void()>& scan) {
  if (!prefetched_) prefetched_.emplace(queue.device(), Size{prefetched_entries, 1});
  clear(queue);
  scan();
  queue.start_download(Image<Candidate>(first_of(entries_, prefetched_entries)), *prefetched_)
      .wait();
  return static_cast<std::uint32_t>(prefetched_->view()(0, 0).score);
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

  if (count < prefetched_entries) return *candidates_in({prefetched_->view().row(0), 1 + count});
  return *candidates_in(queue.download(Buffer<Candidate>(first_of(entries_, 1 + count))));
}

std::optional<std::vector<Candidate>> CandidateList::candidates_in(
    std::span<const Candidate> entries) {
  const std::size_t count = static_cast<std::uint32_t>(entries[0].score);
  if (count >= entries.size()) return std::nullopt;
  std::vector<Candidate> candidates(entries.begin() + 1, entries.begin() + 1 + count);
  std::erase_if(candidates, [](const Candidate& one) { return one.view == withdrawn; });
  for (const auto field : {&Candidate::x, &Candidate::y, &Candidate::view, &Candidate::level}) {
    sort_by(field, candidates);
  }
  return candidates;
}

}  // namespace bifovea::faces
