#include "saliency/channels.hpp"

#include "core/constants.hpp"
#include "saliency/gabor_table.hpp"

namespace bifovea::saliency {
namespace {

constexpr Size gabor_tile{32, 16};

/// A job for each group, so that maps of very different sizes leave no group idle.
std::vector<Job> shares_of(const Launch& launch) {
  std::vector<Job> shares;
  for (Job job : launch.jobs) {
    const auto [width, height] = job.out.size;
    const int tiles =
        detail::divide_up(width, gabor_tile.width) * detail::divide_up(height, gabor_tile.height);
    for (; job.share < (launch.kind == Launch::gabor ? tiles : groups_for(job.out)); ++job.share)
      shares.push_back(job);
  }
  return shares;
}

}  // namespace

Channels::Channels(const Device& device, const Plan& plan, int iterative_rounds)
    : rounds_(iterative_rounds),
      pyramid_(device, plan.pyramid),
      features_(compile(device, "saliency/features.cl")),
      gabor_(compile(device, "saliency/gabor.cl").kernel("gabor_energies")),
      contrast_(features_.kernel("contrast_maps")),
      sum_peaks_(features_.kernel("sum_peaks")),
      add_(features_.kernel("add_maps")),
      gabor_table_(constants(device, gabor_table())),
      terms_(constants(device, plan.terms)) {
  if (rounds_ > 0) {
    const Program program = compile(device, "saliency/compete.cl");
    competition_ = Competition{program.kernel("stretch_maps"), program.kernel("spread_along_rows"),
                               program.kernel("compete"), constants(device, plan.competition_taps)};
  }
  for (const Launch& launch : plan.launches) {
    const Buffer<Job> jobs = constants(device, shares_of(launch));
    steps_.push_back({launch.kind, Grid{static_cast<int>(jobs.size()), 1}, jobs});
  }
}

void Channels::normalise(Queue& queue, const Step& step, const Arena& arena) const {
  if (!competition_)
    return queue.launch(sum_peaks_, step.grid, arena.maps, arena.statistics, step.jobs);
  queue.launch(competition_->stretch, step.grid, arena.maps, arena.statistics, step.jobs);
  for (int round = 0; round < rounds_; ++round) {
    queue.launch(competition_->spread, step.grid, arena.maps, step.jobs, competition_->taps);
    queue.launch(competition_->compete, step.grid, arena.maps, arena.statistics, step.jobs,
                 competition_->taps, round);
  }
}

void Channels::run(Queue& queue, const Arena& arena) const {
  pyramid_.run(queue, arena.maps);
  for (const Step& step : steps_) {
    switch (step.kind) {
      case Launch::gabor:
        queue.launch(gabor_, step.grid, arena.maps, arena.statistics, step.jobs, gabor_table_);
        break;
      case Launch::contrast:
        queue.launch(contrast_, step.grid, arena.maps, arena.statistics, step.jobs);
        break;
      case Launch::normalise:
        normalise(queue, step, arena);
        break;
      case Launch::add:
        queue.launch(add_, step.grid, arena.maps, arena.statistics, step.jobs, terms_,
                     static_cast<int>(rounds_ > 0));
        break;
    }
  }
}

}  // namespace bifovea::saliency
