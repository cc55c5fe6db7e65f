#pragma once

#include <vector>

namespace bifovea::saliency {

/// The Gabor of kernels_cl/saliency/gabor.cl: 9x9, a period of 7 pixels, a sigma of 7/3.
std::vector<float> gabor_table();

}  // namespace bifovea::saliency
