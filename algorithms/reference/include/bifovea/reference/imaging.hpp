// Filters and labelling as plainly as they can be written.
#pragma once

#include <bifovea/labeling.hpp>
#include <bifovea/morphology.hpp>

namespace bifovea::reference {

using Grey = HostImage<std::uint8_t>;

Grey morphology(const Grey& image, Morphology::Operation operation, const Element& element);
Grey median(const Grey& image, int side);
Grey fill_holes(const Grey& mask);

/// Pixels of at least `least` are set.
Grey clean(const Grey& mask, const CleanUp& clean_up, int least);

Labeling label(const Grey& mask, const LabelParameters& parameters);

}  // namespace bifovea::reference
