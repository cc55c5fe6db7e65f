#include "cli/selftest/report.hpp"

#include <iomanip>
#include <nlohmann/json.hpp>

#include <bifovea/internal/text.hpp>

#include "cli/common/console.hpp"

namespace bifovea::cli {
namespace {

using bench::Check;
using nlohmann::ordered_json;

constexpr int name_width = 19;

const char* status_of(const Check& check) {
  if (!check.error.empty()) return "error";
  return check.passed() ? "ok" : "wrong";
}

}  // namespace

void print_device_heading(const ordered_json& device) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& entry : device.items()) {
    const ordered_json& value = entry.value();
    rows.push_back({entry.key(), value.is_string() ? value.get<std::string>() : value.dump()});
  }
  print_table(rows);
  print("\n");
}

void print_check(const Check& check) {
  std::string outcome = "ok";
  if (!check.error.empty()) {
    outcome = "ERROR: " + check.error;
  } else if (!check.passed()) {
    outcome = "WRONG: the checksum is " + check.found + ", not " + check.expected;
  }
  print(detail::concat(std::left, std::setw(name_width), check.algorithm, std::right, std::setw(6),
                       fixed(check.milliseconds / 1000, 2), " s  ", outcome, '\n'));
}

ordered_json check_json(const Check& check) {
  ordered_json object{{"algorithm", check.algorithm},
                      {"status", status_of(check)},
                      {"expected", check.expected},
                      {"ms", check.milliseconds}};
  if (check.error.empty()) {
    object["checksum"] = check.found;
  } else {
    object["reason"] = check.error;
  }
  return object;
}

}  // namespace bifovea::cli
