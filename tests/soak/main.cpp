// Runs the checks of soak.hpp on each device. scripts/soak is the way in.
#include <CLI/CLI.hpp>
#include <iomanip>
#include <iostream>

#include "tests/soak/soak.hpp"

namespace bifovea::soak {
namespace {

struct Options {
  std::vector<std::string> checks{"repeats", "memory", "huge"};
  std::vector<std::string> devices;
  std::vector<std::string> left_out;
  int repeats = 1000;
  int frames = 100'000;
  std::size_t megabytes = 10'000;
  std::pair<int, int> usual{1280, 720};
  bool lists = false;
};

std::vector<std::string> every_gpu() {
  std::vector<std::string> ids;
  for (const DeviceInfo& info : list_devices().devices) {
    if (info.kind == DeviceKind::gpu) ids.push_back(info.id);
  }
  if (ids.empty()) throw DeviceError("there is no GPU; name another device with --device");
  return ids;
}

bool run_check(const std::string& check, const Device& device, const Options& options,
               Checksums& checksums) {
  if (check == "repeats")
    return check_repeats(device, options.repeats, options.left_out, checksums);
  if (check == "memory") return check_memory(device, options.frames);
  if (check == "huge") {
    const DeviceInfo& info = device.info();
    return check_huge(device, std::min({options.megabytes * 1'000'000, info.memory_bytes / 2,
                                        info.max_allocation_bytes}));
  }
  show_growth(device, {options.usual.first, options.usual.second});
  return true;
}

bool run(const Options& options) {
  Checksums checksums;
  bool passed = true;
  for (const std::string& selector : options.devices.empty() ? every_gpu() : options.devices) {
    const Device device = Device::open(selector);
    for (const std::string& check : options.checks) {
      std::cout << "\n"
                << check << " on " << device.info().id << ", " << device.info().name << '\n';
      try {
        passed &= run_check(check, device, options, checksums);
      } catch (const Error& error) {
        passed = report(false, check, error.what());
      }
    }
  }
  std::cout << (passed ? "\nAll passed\n" : "\nSome FAILED\n");
  return passed;
}

int parse_and_run(int argc, char** argv) {
  Options options;
  CLI::App app("Long runs and large inputs, on every GPU");
  app.option_defaults()->always_capture_default();
  app.add_option("checks", options.checks, "What to run; growth only prints a table")
      ->check(CLI::IsMember({"repeats", "memory", "huge", "growth"}));
  app.add_option("--device", options.devices, "In place of every GPU");
  app.add_option("--repeats", options.repeats, "Of each algorithm")->check(CLI::PositiveNumber);
  app.add_option("--skip", options.left_out, "Workloads that repeats leaves out");
  app.add_option("--frames", options.frames, "For memory")->check(CLI::PositiveNumber);
  app.add_option("--megabytes", options.megabytes, "The most working memory that huge aims at")
      ->check(CLI::Range(1, 1'000'000));
  app.add_option("--usual", options.usual, "The smaller width and height for growth");
  app.add_flag("--list", options.lists, "Only print the GPUs' ids");
  CLI11_PARSE(app, argc, argv);
  if (options.lists) {
    for (const std::string& id : every_gpu()) std::cout << id << '\n';
    return 0;
  }
  return run(options) ? 0 : 1;
}

}  // namespace

bool report(bool passed, const std::string& name, const std::string& detail) {
  std::cout << (passed ? "  ok      " : "  FAILED  ") << std::left << std::setw(26) << name
            << detail << std::endl;
  return passed;
}

}  // namespace bifovea::soak

int main(int argc, char** argv) {
  try {
    return bifovea::soak::parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
