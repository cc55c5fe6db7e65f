#pragma once

#include <bifovea/matting.hpp>

namespace bifovea::reference {

struct Matte {
  HostImage<float> alpha;
  HostImage<std::array<std::uint8_t, 4>> foreground;
};

Matte matte(const HostImage<Rgb>& photo, const HostImage<std::uint8_t>& trimap);

}  // namespace bifovea::reference
