// The options that `bench` and `selftest` share.
#pragma once

#include <CLI/CLI.hpp>

#include <bifovea/bench/results.hpp>

namespace bifovea::cli {

struct BenchChoice {
  std::vector<std::string> only;
  std::string kernels = bench::kernel_choice_names.front();

  /// `names` may hold more than those of a KernelChoice.
  void add_options(CLI::App& parser,
                   const std::vector<std::string>& names = bench::kernel_choice_names) {
    parser.add_option("--only", only, "Run only those whose names contain this")->type_name("NAME");
    parser
        .add_option(
            "--kernels", kernels,
            "On an NVIDIA card: its native kernels, which are the fastest, or the portable ones")
        ->check(CLI::IsMember(names))
        ->capture_default_str();
  }

  [[nodiscard]] DeviceOptions device_options() const {
    const auto& names = bench::kernel_choice_names;
    const auto name = std::ranges::find(names, kernels);
    return {name == names.end() ? KernelChoice::native
                                : static_cast<KernelChoice>(name - names.begin())};
  }
};

}  // namespace bifovea::cli
