#pragma once

#include <nlohmann/json.hpp>

#include <bifovea/internal/stopwatch.hpp>

namespace bifovea::cli {

/// The milliseconds that each step took, by name.
class Timings {
 public:
  void end_step(const char* name) { steps_[name] = step_.restart(); }
  [[nodiscard]] nlohmann::ordered_json with_total() const {
    nlohmann::ordered_json all = steps_;
    all["total"] = whole_.milliseconds();
    return all;
  }

 private:
  detail::Stopwatch whole_;
  detail::Stopwatch step_;
  nlohmann::ordered_json steps_ = nlohmann::ordered_json::object();
};

}  // namespace bifovea::cli
