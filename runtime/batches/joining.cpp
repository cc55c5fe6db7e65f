#include "batches/joining.hpp"

#include "device_state.hpp"

namespace bifovea::detail {
namespace {

const std::shared_ptr<Allocation>& root_of(const std::shared_ptr<Allocation>& memory) {
  return memory && memory->arena() ? memory->arena() : memory;
}

std::uint32_t word_of(const Argument& argument, std::size_t index) {
  if (argument.allocation) return static_cast<std::uint32_t>(argument.allocation->start_in_arena());
  std::uint32_t word = 0;
  std::memcpy(&word, argument.value.data() + sizeof word * index, sizeof word);
  return word;
}

}  // namespace

bool can_join(const backend::Launch& leader, const backend::Launch& other) {
  const backend::KernelInfo& first = leader.kernel->info;
  const backend::KernelInfo& second = other.kernel->info;
  if (leader.grid.z > 1 || other.grid.z > 1 || first.name != second.name || !first.source ||
      first.signature.size() != leader.arguments.size() || !second.source)
    return false;
  if (first.source != second.source && (first.source->options != second.source->options ||
                                        first.source->text != second.source->text))
    return false;
  return std::ranges::equal(leader.arguments, other.arguments, [](auto& a, auto& b) {
    const bool fits_the_table = a.value_bytes % sizeof(std::uint32_t) == 0 || a.value == b.value;
    return root_of(a.allocation) == root_of(b.allocation) && fits_the_table;
  });
}

Differences differences_of(MemberLaunches launches, PerRuns per_run) {
  const backend::Launch& leader = *launches[0];
  Differences found;
  found.grids = std::ranges::any_of(launches, [&](const backend::Launch* one) {
    return one->grid.x != leader.grid.x || one->grid.y != leader.grid.y;
  });
  for (std::size_t place = 0; place < leader.arguments.size(); ++place) {
    const Argument& first = leader.arguments[place];
    const bool differs = std::ranges::any_of(launches, [&](const backend::Launch* one) {
      const Argument& other = one->arguments[place];
      return other.allocation != first.allocation || other.value != first.value ||
             (other.refresh && per_run == PerRuns::differ);
    });
    // All of a value's words, so that one compiled kernel serves any mix of sizes.
    const std::size_t words = first.allocation ? 1 : first.value_bytes / sizeof(std::uint32_t);
    if (differs) found.parameters.push_back({place, words});
  }
  return found;
}

std::uint32_t* write_row(const backend::Launch& first, const backend::Launch& launch,
                         const Differences& differences, std::uint32_t* row) {
  for (const auto& [place, words] : differences.parameters) {
    const Argument& base = first.arguments[place];
    for (std::size_t index = 0; index < words; ++index)
      *row++ =
          word_of(launch.arguments[place], index) - (base.allocation ? 0 : word_of(base, index));
  }
  return row;
}

std::optional<backend::Launch> lifted_launch(const Device& device, const backend::Launch& first,
                                             const Differences& differences) {
  const backend::KernelInfo& info = first.kernel->info;
  const std::optional<backend::Source> source = lifted_source(info, differences);
  if (!source) return std::nullopt;
  DeviceState& state = device.state();
  backend::Launch launch{state.programs.get(*state.backend, *source)->module->kernel(info.name),
                         first.grid, first.arguments};
  launch.kernel->info.signature = info.signature;
  launch.kernel->info.most_groups = info.most_groups;
  // Members whose grids differ are told their widths by the table.
  launch.kernel->info.needs_whole_rows = info.needs_whole_rows && !differences.grids;
  for (const auto& parameter : differences.parameters) {
    std::shared_ptr<Allocation>& memory = launch.arguments[parameter.place].allocation;
    memory = std::shared_ptr(root_of(memory));
  }
  // It reaches past the first member's image, so no Replacement may take it for that image.
  for (Argument& argument : launch.arguments) argument.footprint.rows = 0;
  return launch;
}

}  // namespace bifovea::detail
