"""From what a launch executes to the time that it takes."""

from dataclasses import dataclass

# Kernels seldom keep a unit busy in every cycle. On an NVIDIA H100 ours reach about these shares.
SHARE_OF_CYCLES = 0.75
SHARE_OF_BANDWIDTH = 0.9
# What one instruction takes when its thread has the unit to itself, and waits for each result.
CYCLES_ALONE = 8


@dataclass(frozen=True)
class Counts:
    """Of one launch. A thread is what runs one stream of instructions: a sub-group, or a warp."""

    passes: float  # Through an ALU, at one a cycle.
    cache_lines: float
    local_cycles: float
    bytes: float
    longest_thread: float  # In instructions.


@dataclass(frozen=True)
class Gpu:
    alus: int
    ports: int  # To the cache and to local memory. Each serves a line a cycle.
    gigahertz: float
    gigabytes_a_second: float

    def limits(self, counts: Counts) -> dict[str, float]:
        """The milliseconds that each resource would take alone."""
        cycle = 1e-6 / self.gigahertz
        return {
            "instructions": counts.passes / self.alus * cycle / SHARE_OF_CYCLES,
            "cache": counts.cache_lines / self.ports * cycle / SHARE_OF_CYCLES,
            "local memory": counts.local_cycles / self.ports * cycle / SHARE_OF_CYCLES,
            "memory": counts.bytes * 1e-6 / self.gigabytes_a_second / SHARE_OF_BANDWIDTH,
            "latency": counts.longest_thread * CYCLES_ALONE * cycle,
        }

    def milliseconds(self, counts: Counts) -> float:
        return max(self.limits(counts).values())
