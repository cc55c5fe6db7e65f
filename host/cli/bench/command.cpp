#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/merge.hpp>
#include <bifovea/bench/runner.hpp>
#include <bifovea/bench/workload_names.hpp>
#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/files.hpp>
#include <bifovea/platform/interrupts.hpp>

#include "cli/bench/options.hpp"
#include "cli/bench/peers.hpp"
#include "cli/bench/report.hpp"
#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"
#include "diagnostics/bench/files.hpp"
#include "io/cascades/cascade_file.hpp"

namespace bifovea::cli {
namespace {

constexpr std::string_view both_kernels = "both";

struct Words {
  std::optional<std::string> data;
  BenchChoice choice;
  std::optional<int> runs;
  std::optional<int> seconds;
  bool sizes = false;
  bool times_only = false;
  bool core = false;
  bool peers = false;
  std::string python = system::is_windows ? "python" : "python3";
  std::optional<std::string> video;
};

std::vector<DeviceInfo> devices_for(const std::string& selector) {
  if (!selector.empty()) return {find_device(selector)};
  std::vector<DeviceInfo> devices = list_devices().devices;
  if (devices.empty()) devices.push_back(find_device("auto"));  // Throws, with the reasons.
  return devices;
}

std::vector<bench::Workload> workloads_for(const Words& words) {
  std::vector<bench::Workload> all = bench::all_workloads(io::built_in_model_bytes(), true);
  const bool with_sizes = words.sizes || !words.data;
  std::erase_if(all, [&](const bench::Workload& one) {
    if (bench::is_core(one.name) && words.choice.only.empty()) return false;
    return words.core || (!one.named && !with_sizes);
  });
  all = bench::select_workloads(std::move(all), words.choice.only);
  if (words.choice.kernels == both_kernels && std::ranges::none_of(all, bench::has_native_kernels))
    throw ParameterError("--kernels both needs a stereo workload; no other has native kernels");
  return all;
}

bench::Plan plan_for(const Words& words, const std::string& selector) {
  if (words.runs) detail::require_range("--runs", *words.runs, bench::least_runs, 1'000'000);
  if (words.seconds) detail::require_range("--seconds", *words.seconds, 1, 1'000'000);
  if (words.data && !std::filesystem::is_directory(*words.data)) {
    throw FileError("--data must be a folder, and " + *words.data + " is not one");
  }
  // Whoever asks for workloads, data or runs gets them in full, unless a time is given too.
  const bool asked_for = words.data || !words.choice.only.empty() || words.runs;
  return {workloads_for(words),
          devices_for(selector),
          words.data ? std::optional(diagnostics::data_files_in(*words.data)) : std::nullopt,
          {words.seconds.value_or(bench::Budget::default_seconds), words.seconds || !asked_for,
           words.runs},
          words.times_only ? bench::Detail::times_only : bench::Detail::everything,
          words.choice.device_options()};
}

bench::Results beside_portable(const bench::Results& native, bench::Plan plan,
                               bench::Watcher watcher) {
  const auto joined = [&](const bench::Results& portable) {
    return bench::merge({{"native", native}, {"portable", portable}}).results;
  };
  plan.options.kernels = KernelChoice::portable;
  std::erase_if(plan.workloads, std::not_fn(bench::has_native_kernels));
  watcher.after_device = [&, save = watcher.after_device](const bench::Results& so_far) {
    save(joined(so_far));
  };
  return joined(bench::run(plan, watcher));
}

ExitStatus run(const Words& words, const BenchFiles& files, const CommonOptions& common) {
  Outputs outputs(common);
  const bench::Plan plan = plan_for(words, common.device);
  std::optional<VideoJob> video;
  if (words.video) {
    outputs.add_input(*words.video);
    video.emplace(*words.video);
  }
  files.add_to(outputs);
  const system::StopFlag& stop = system::stop_on_interrupt();
  constexpr std::size_t steps = 1000;
  const ProgressBar progress(steps);
  // The files are written after each device, in case the next one's driver ends the process.
  std::optional<std::string> unwritten;
  const auto save = [&](const bench::Results& so_far, bool is_final = false) {
    try {
      files.write(so_far, outputs, is_final);
      unwritten.reset();
    } catch (const FileError& error) {
      unwritten = error.what();
    }
  };
  const bench::Watcher watcher{[&](double done, const std::string& step) {
                                 progress.show(static_cast<std::size_t>(done * steps), step);
                               },
                               save, [&] { return stop.load(); }};
  bench::Results results = bench::run(plan, watcher);
  if (video) {
    video->time_devices(results, watcher);
    save(results);
  }
  if (words.peers) {
    time_peers({words.python, plan, !words.choice.only.empty(), video}, results, watcher);
    save(results);
  }
  if (words.choice.kernels == both_kernels && !stop)
    results = beside_portable(results, plan, watcher);
  save(results, true);

  print_results(results, common.json);
  report_faults(results);
  if (unwritten) throw FileError(*unwritten);
  if (stop) return interrupted;
  return results.failures.empty() && results.mismatches.empty() ? done : failed;
}

/// Those that say what to measure.
void refuse_run_options(const CLI::App& bench) {
  for (const char* name : {"--data", "--only", "--kernels", "--runs", "--seconds", "--sizes",
                           "--times-only", "--core", "--peers", "--video"}) {
    if (bench.count(name) > 0) {
      throw ParameterError(detail::concat(name, " has no effect on bench compare"));
    }
  }
}

}  // namespace

Command add_bench_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  auto files = std::make_shared<BenchFiles>();
  CLI::App* parser = app.add_subcommand("bench", "Time the algorithms on every device, or on one");
  parser->footer("Example:\n  bifovea bench -o results.json --report results.html");
  CLI::Option* data =
      parser->add_option("--data", words->data, "Real inputs, in place of rendered scenes")
          ->type_name("DIR");
  std::vector<std::string> kernels = bench::kernel_choice_names;
  kernels.emplace_back(both_kernels);
  words->choice.add_options(*parser, kernels);
  files->add_options(*parser);
  add_integer(*parser, "--seconds", words->seconds,
              "The time for each device; 60 by default, which then does not limit the named "
              "workloads of --data, --only or --runs");
  add_integer(*parser, "--runs", words->runs,
              "The least number of timed calls, 30 or more; a clip always times half its frames");
  parser->add_flag("--sizes", words->sizes, "With --data, the rendered sizes too")->needs(data);
  parser->add_flag("--times-only", words->times_only, "Take only the main time and the checksum");
  parser->add_flag("--core", words->core, "Run only the core set, which every device always gets")
      ->excludes("--only", "--data");
  parser->add_option("--video", words->video, "Also time the whole of `motion` on this video file")
      ->type_name("FILE");
  CLI::Option* peers = parser->add_flag(
      "--peers", words->peers, "Also time OpenCV, CV-CUDA, NPP and others, on the same inputs");
  if (const auto python = system::environment("BIFOVEA_PYTHON")) words->python = *python;
  parser->add_option("--python", words->python, "The Python in which the peers are installed")
      ->type_name("PROGRAM")
      ->needs(peers);
  const Command compare = add_compare_command(*parser, files);
  return {parser, [=](const CommonOptions& common) {
            if (!compare.parser->parsed()) return run(*words, *files, common);
            refuse_run_options(*parser);
            return compare.run(common);
          }};
}

}  // namespace bifovea::cli
