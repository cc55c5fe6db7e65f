// A checkup as text, and as the file that docs/reference/file-formats.md describes.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "cli/checkup/checkup.hpp"

namespace bifovea::cli {

nlohmann::ordered_json checkup_json(const Checkup& checkup);

void print_checkup_tuning(const CheckupTuning& tuning);
void print_checkup_times(const Checkup& checkup);

}  // namespace bifovea::cli
