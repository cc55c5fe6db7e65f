#pragma once

#include <bifovea/bench/results.hpp>

#include "report/markup.hpp"

namespace bifovea::bench {

/// The device's id, after a mark in its colour.
Markup device_label(const std::string& id, const Results& results);

/// For each named workload, and for each other algorithm at the largest size that most devices
/// ran: every device's time on one shared scale.
Markup side_by_side_charts(const Results& results);

/// For each algorithm with three sizes or more: a line for each device. Empty if there is none.
Markup size_charts(const Results& results);

}  // namespace bifovea::bench
