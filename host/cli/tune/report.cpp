#include "cli/tune/report.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "cli/common/console.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;
using nlohmann::ordered_json;
using State = detail::StoredTuning::State;
using tuner::Verdict;

const char* name_of(Verdict verdict) {
  constexpr std::array names{"faster", "no faster", "differs", "fails"};
  return names.at(static_cast<std::size_t>(verdict));
}

const char* name_of(State state) {
  constexpr std::array names{"absent", "current", "stale", "damaged"};
  return names.at(static_cast<std::size_t>(state));
}

bool was_timed(const tuner::Attempt& attempt) {
  return attempt.verdict == Verdict::faster || attempt.verdict == Verdict::no_faster;
}

ordered_json choices_json(const detail::Choices& choices) {
  ordered_json object = ordered_json::object();
  for (const auto& [name, value] : choices) object[name] = value;
  return object;
}

ordered_json finding_json(const tuner::Finding& finding) {
  ordered_json object{{"kernel", finding.subject}};
  if (finding.failure.empty()) {
    object["default_ms"] = finding.default_ms;
    object["tuned_ms"] = finding.tuned_ms;
  } else {
    object["failure"] = finding.failure;
  }
  object["winners"] = choices_json(finding.winners);
  object["candidates"] = ordered_json::array();
  for (const tuner::Attempt& attempt : finding.attempts) {
    ordered_json tried{
        {"knob", attempt.knob}, {"value", attempt.value}, {"verdict", name_of(attempt.verdict)}};
    if (was_timed(attempt)) {
      tried["ms"] = attempt.times.challenger_ms;
      tried["against_ms"] = attempt.times.holder_ms;
    }
    if (!attempt.reason.empty()) tried["reason"] = attempt.reason;
    object["candidates"].push_back(tried);
  }
  return object;
}

void print_attempts(const std::vector<tuner::Finding>& findings) {
  std::vector<std::vector<std::string>> rows{{"knob", "value", "ms", "best before", "verdict"}};
  for (const tuner::Finding& finding : findings) {
    for (const tuner::Attempt& attempt : finding.attempts) {
      const auto figure = [&](double ms) { return was_timed(attempt) ? fixed(ms, 3) : "-"; };
      rows.push_back({attempt.knob, std::to_string(attempt.value),
                      figure(attempt.times.challenger_ms), figure(attempt.times.holder_ms),
                      name_of(attempt.verdict)});
    }
  }
  print_table(rows);
  print("\n");
}

void print_findings(const std::vector<tuner::Finding>& findings) {
  std::vector<std::vector<std::string>> rows{{"kernel", "tried", "default ms", "tuned ms", "gain"}};
  for (const tuner::Finding& finding : findings) {
    const bool timed = finding.failure.empty();
    const auto figure = [&](double ms) { return timed ? fixed(ms, 3) : "-"; };
    rows.push_back({finding.subject, std::to_string(finding.attempts.size()),
                    figure(finding.default_ms), figure(finding.tuned_ms),
                    !timed ? "failed"
                    : finding.winners.empty()
                        ? "none"
                        : fixed(finding.default_ms / finding.tuned_ms, 2) + 'x'});
  }
  print_table(rows);
  print("\n");
}

}  // namespace

ordered_json tune_json(const TuneReport& report) {
  ordered_json object{{"device", report.device.id},
                      {"file", report.file.string()},
                      {"state", name_of(report.stored.state)}};
  if (!report.stored.reason.empty()) object["reason"] = report.stored.reason;
  object["choices"] = choices_json(report.stored.choices);
  for (const tuner::Finding& finding : report.findings) {
    object["kernels"].push_back(finding_json(finding));
  }
  return object;
}

void print_tune_text(const TuneReport& report, bool every_attempt) {
  if (every_attempt) print_attempts(report.findings);
  if (!report.findings.empty()) print_findings(report.findings);

  const detail::StoredTuning& stored = report.stored;
  const std::string device = concat(report.device.id, " (", report.device.name, ")");
  if (stored.state == State::absent) return print(device + " has no stored tuning\n");
  print(concat("The tuning of ", device, " is in ", report.file.string(), '\n'));
  if (stored.state != State::current) {
    return print(concat("It is ", name_of(stored.state), ", and not used: ", stored.reason,
                        ". Run bifovea tune again.\n"));
  }
  if (stored.choices.empty()) print("  nothing beat the defaults\n");
  for (const auto& [name, value] : stored.choices) print(concat("  ", name, ' ', value, '\n'));
}

bool report_troubles(const tuner::Finding& finding) {
  bool sound = finding.failure.empty();
  for (const tuner::Attempt& attempt : finding.attempts) {
    const std::string candidate = concat(attempt.knob, ' ', attempt.value);
    if (attempt.verdict == Verdict::fails) note(candidate + " is left out: " + attempt.reason);
    if (attempt.verdict == Verdict::differs) {
      report_error(candidate + " gives other bits than the default, and is left out");
      sound = false;
    }
  }
  if (!finding.failure.empty()) report_error(finding.subject + " failed: " + finding.failure);
  return sound;
}

}  // namespace bifovea::cli
