#pragma once

#include <bifovea/bench/subject.hpp>

namespace bifovea::tuner {

struct Duel {
  double holder_ms = 0;  ///< Medians.
  double challenger_ms = 0;
  bool challenger_wins = false;
};

/// Times the two in turns, so that a change of clock or load falls on both. The challenger wins if
/// it is at least 3% faster in 13 of 15 rounds; between equals, chance gives that less than once
/// in 250 duels. The duel ends as soon as it cannot.
Duel duel(const Entrant& holder, const Entrant& challenger);

}  // namespace bifovea::tuner
