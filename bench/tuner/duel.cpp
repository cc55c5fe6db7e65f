#include <bifovea/bench/duel.hpp>
#include <bifovea/bench/timing.hpp>

namespace bifovea::tuner {
namespace {

constexpr int rounds = 15;
constexpr int most_lost_rounds = 2;
constexpr double winning_share = 0.97;
/// A challenger this many times slower is not worth a second round.
constexpr double hopeless_ratio = 3;

constexpr double least_turn_ms = 8;
constexpr std::size_t most_runs_in_a_turn = 400;

/// The median of several runs, unless one is long.
double turn_ms(const Entrant& entrant) {
  std::vector<double> times;
  for (double total = 0; total < least_turn_ms && times.size() < most_runs_in_a_turn;) {
    total += times.emplace_back(entrant.milliseconds());
  }
  return bench::summarise(times).median_ms;
}

}  // namespace

Duel duel(const Entrant& holder, const Entrant& challenger) {
  std::vector<double> held;
  std::vector<double> challenged;
  int lost = 0;
  for (int round = 0; round < rounds && lost <= most_lost_rounds; ++round) {
    const bool holder_first = round % 2 == 0;
    if (holder_first) held.push_back(turn_ms(holder));
    challenged.push_back(turn_ms(challenger));
    if (!holder_first) held.push_back(turn_ms(holder));

    if (challenged.back() > winning_share * held.back()) ++lost;
    if (challenged.back() > hopeless_ratio * held.back() && round == 0) lost = rounds;
  }
  return {bench::summarise(held).median_ms, bench::summarise(challenged).median_ms,
          lost <= most_lost_rounds};
}

}  // namespace bifovea::tuner
