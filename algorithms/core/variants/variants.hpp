// The one place that picks among a kernel's variants. Every variant gives the same bits, and exists
// only where it is measurably faster. The other files of this folder pick their tile shapes.
#pragma once

#include <optional>

#include "core/variants/knobs.hpp"

namespace bifovea::tuning {

struct Variant {
  enum Kind { portable, cpu, nvidia };

  Kind kind;
  const char* file;
  const char* kernel;

  [[nodiscard]] bool is_for_cpu() const { return kind == cpu; }
};

struct Variants {
  Variant portable;
  std::optional<Variant> cpu = {};
  std::optional<Variant> nvidia = {};  ///< For their cards, under either back end.
};

namespace variants {

inline constexpr Variants block_match{{Variant::portable, "stereo/match.cl", "match_blocks"},
                                      {{Variant::cpu, "cpu/match.cl", "match_blocks_on_cpu"}},
                                      {{Variant::nvidia, "nvidia/match.cl", "match_blocks"}}};
inline constexpr Variants tile_match{{Variant::portable, "stereo/tile.cl", "match_tiles"},
                                     {{Variant::cpu, "cpu/tile.cl", "match_tiles_on_cpu"}}};
inline constexpr Variants semi_global_paths{
    {Variant::portable, "stereo/sgm_paths.cl", "add_paths"},
    {{Variant::cpu, "cpu/sgm_paths.cl", "walk_both_ways"}},
    {{Variant::nvidia, "nvidia/sgm_paths.cl", "add_paths"}}};
inline constexpr Variants mog2{{Variant::portable, "motion/mog2.cl", "update_mog2"},
                               {{Variant::cpu, "cpu/mog2.cl", "update_mog2_on_cpu"}}};
inline constexpr Variants gmm{{Variant::portable, "motion/gmm.cl", "update_gmm"}};
inline constexpr Variants cascade_scan{{Variant::portable, "faces/scan.cl", "scan_tiles"},
                                       {{Variant::cpu, "cpu/scan.cl", "scan_tiles_on_cpu"}}};
inline constexpr Variants sparse_scan{{Variant::portable, "faces/sparse_scan.cl", "scan_tiles"},
                                      {{Variant::cpu, "cpu/sparse_scan.cl", "scan_views_on_cpu"}}};
inline constexpr Variants graph_cut{{Variant::portable, "graphcut/solve.cl", "advance_cut"},
                                    {{Variant::cpu, "cpu/solve.cl", "advance_cut_on_cpu"}}};

}  // namespace variants

/// What the job at hand says about the choice.
struct VariantTerms {
  bool suits_cpu = true;           ///< Whether that variant can do this job.
  const Knob* cpu_knob = nullptr;  ///< With one, `bifovea tune` may overrule the default.
};

/// A CPU gets the CPU's variant, and an NVIDIA card NVIDIA's unless it was opened with
/// KernelChoice::portable. Everything else gets the portable one.
Variant pick_variant(const Device& device, const Variants& among, const VariantTerms& terms = {});

}  // namespace bifovea::tuning
