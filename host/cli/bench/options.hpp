// The options that `bench` and `selftest` share.
#pragma once

#include <CLI/CLI.hpp>

#include <bifovea/bench/results.hpp>

namespace bifovea::cli {

struct BenchChoice {
  std::vector<std::string> only;
  std::string kernels = bench::kernel_choice_names.front();

  void add_options(CLI::App& parser) {
    parser.add_option("--only", only, "Run only those whose names contain this")->type_name("NAME");
    parser.add_option("--kernels", kernels, "Which runs where a kernel has a native CUDA variant")
        ->check(CLI::IsMember(bench::kernel_choice_names))
        ->capture_default_str();
  }

  [[nodiscard]] DeviceOptions device_options() const {
    const auto& names = bench::kernel_choice_names;
    return {static_cast<KernelChoice>(std::ranges::find(names, kernels) - names.begin())};
  }
};

}  // namespace bifovea::cli
