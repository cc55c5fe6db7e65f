// What the commands share.
#pragma once

#include <functional>
#include <string>

namespace CLI {
class App;
}

namespace bifovea::cli {

enum ExitStatus { done = 0, failed = 1, bad_usage = 2, interrupted = 130 };

struct CommonOptions {
  std::string device;  ///< Empty if not given.
  bool json = false;
};

struct Command {
  CLI::App* parser;
  std::function<ExitStatus(const CommonOptions&)> run;
};

Command add_apply_command(CLI::App& app);
Command add_checkup_command(CLI::App& app);
Command add_devices_command(CLI::App& app);
Command add_stereo_command(CLI::App& app);
Command add_motion_command(CLI::App& app);
Command add_track_command(CLI::App& app);
Command add_label_command(CLI::App& app);
Command add_maxflow_command(CLI::App& app);
Command add_seams_command(CLI::App& app);
Command add_matte_command(CLI::App& app);
Command add_cutout_command(CLI::App& app);
Command add_faces_command(CLI::App& app);
Command add_saliency_command(CLI::App& app);
Command add_bench_command(CLI::App& app);
Command add_selftest_command(CLI::App& app);
Command add_train_command(CLI::App& app);
Command add_tune_command(CLI::App& app);

}  // namespace bifovea::cli
