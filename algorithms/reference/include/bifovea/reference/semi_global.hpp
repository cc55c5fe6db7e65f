// Semi-global matching and filling as plainly as they can be written: the rules of
// docs/reference/stereo-rules.md.
#pragma once

#include <bifovea/reference/stereo.hpp>

namespace bifovea::reference {

Disparities semi_global_match(const Grey& left, const Grey& right,
                              const SemiGlobalParameters& parameters);
Disparities semi_global_match(const HostImage<std::uint16_t>& left,
                              const HostImage<std::uint16_t>& right,
                              const SemiGlobalParameters& parameters);

Disparities fill_disparities(const Disparities& disparities, std::int16_t invalid);

}  // namespace bifovea::reference
