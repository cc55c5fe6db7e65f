// How a command that works through frames ends when it does not reach the last one.
#pragma once

#include <bifovea/error.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/platform/files.hpp>
#include <bifovea/platform/interrupts.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"

namespace bifovea::cli {

/// Says why frame `next` did not come; no `failure` means an interrupt. `kept` is as "3 pairs".
inline ExitStatus end_early(std::int64_t next, const std::optional<std::string>& failure,
                            const std::string& kept) {
  report_error(detail::concat("frame ", next, ": ", failure.value_or("interrupted"),
                              "\nThe outputs hold the ", kept, " before it."));
  return failure ? failed : interrupted;
}

/// Gives `run` the flag that Ctrl-C sets, and covers an interrupt before the first frame.
template <class Run>
ExitStatus run_stream(const Run& run) {
  try {
    return run(system::stop_on_interrupt());
  } catch (const Cancelled&) {
    report_error("frame 0: interrupted; nothing was written");
    return interrupted;
  }
}

}  // namespace bifovea::cli
