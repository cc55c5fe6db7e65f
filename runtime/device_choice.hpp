#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend.hpp"

namespace bifovea::detail {

struct BackendEntry {
  std::string name;
  std::function<std::vector<backend::Candidate>()> find_devices;
};

/// The best device that `selector` names; see Device::open. Back ends come in order of preference,
/// and one is started only if it could give the answer, because a driver is slow to start.
backend::Candidate choose_device(std::span<const BackendEntry> backends, std::string_view selector);

}  // namespace bifovea::detail
