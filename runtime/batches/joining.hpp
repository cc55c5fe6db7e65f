// Making one launch out of the like launches of several members.
#pragma once

#include "batches/lifting.hpp"

namespace bifovea::detail {

using MemberLaunches = std::span<const backend::Launch* const>;

/// Whether they run one kernel on memory that one set of pointers can reach.
bool can_join(const backend::Launch& leader, const backend::Launch& other);

/// Whether the members' PerRun arguments may go their own ways.
enum class PerRuns { change_alike, differ };

Differences differences_of(MemberLaunches launches, PerRuns per_run);

/// Writes what a group adds to the arguments of `first` to get those of `launch`. Returns the end.
std::uint32_t* write_row(const backend::Launch& first, const backend::Launch& launch,
                         const Differences& differences, std::uint32_t* row);

/// The lifted kernel with the arguments of `first`. The caller sets its grid and appends its table.
std::optional<backend::Launch> lifted_launch(const Device& device, const backend::Launch& first,
                                             const Differences& differences);

}  // namespace bifovea::detail
