// The parts of the report. Each is empty if the results hold nothing for it.
#pragma once

#include "report/roster.hpp"

namespace bifovea::bench {

// answers.cpp: the first screen.
Markup answer_tiles(const Roster& roster);
Markup core_table(const Roster& roster);

// ratios.cpp: one thing against another, workload by workload.
Markup peer_charts(const Roster& roster);
Markup back_end_charts(const Roster& roster);
Markup portability_charts(const Roster& roster);

// rates.cpp
Markup limits_table(const Roster& roster);
Markup batch_table(const Roster& roster);
Markup video_table(const Roster& roster);

// charts.cpp
/// For each featured workload, and each other algorithm at its largest size: every device's time.
Markup side_by_side_charts(const Roster& roster);
/// For each algorithm with three sizes or more: a line for each device.
Markup size_charts(const Roster& roster);

// details.cpp
Markup device_cards(const Roster& roster);
Markup all_figures(const Roster& roster);
Markup peer_table(const Roster& roster);
Markup kernel_tables(const Roster& roster);

}  // namespace bifovea::bench
