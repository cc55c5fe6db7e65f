#include "cli/tune/storing.hpp"

#include <bifovea/error.hpp>
#include <bifovea/internal/device_access.hpp>

#include "cli/common/console.hpp"
#include "cli/tune/report.hpp"

namespace bifovea::cli {

bool tune_and_store(const Device& device, const std::vector<tuner::Subject>& subjects,
                    std::vector<tuner::Finding>& findings, const std::function<bool()>& must_stop) {
  const detail::TuningFile& file = detail::tuning_file_of(device);
  file.prepare();
  Queue queue(device);
  const ProgressBar progress(subjects.size());
  const auto on_step = [&](const std::string& step) {
    if (must_stop()) throw Cancelled("the tuner was stopped");
    progress.show(findings.size(), step);
  };
  bool sound = true;
  for (const tuner::Subject& subject : subjects) {
    try {
      findings.push_back(tuner::tune(queue, subject, on_step));
    } catch (const Cancelled&) {
      break;
    }
    sound &= report_troubles(findings.back());
    detail::Choices choices = file.load().choices;
    tuner::adopt(findings.back(), choices);
    file.store(choices);
  }
  return sound;
}

}  // namespace bifovea::cli
