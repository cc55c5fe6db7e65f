#pragma once

#include <bifovea/labeling.hpp>
#include <bifovea/volumes.hpp>
#include <string>

namespace bifovea::cli {

inline constexpr const char* component_columns = "x,y,w,h,area,cx,cy";

/// A component's fields, with no braces or line end.
std::string component_csv(const Component& component);
std::string component_json(const Component& component);

inline constexpr const char* volume_component_columns = "x,y,z,w,h,d,area,cx,cy,cz";
std::string component_csv(const VolumeComponent& component);

}  // namespace bifovea::cli
