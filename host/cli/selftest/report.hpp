// The self-test's results, as `selftest` and `checkup` show them.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <bifovea/bench/selftest.hpp>

namespace bifovea::cli {

/// All that the JSON says of the device, as a bug report needs it.
void print_device_heading(const nlohmann::ordered_json& device);

void print_check(const bench::Check& check);
nlohmann::ordered_json check_json(const bench::Check& check);

}  // namespace bifovea::cli
