#include "cuda/compiler.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <sstream>
#include <vector>

#include <bifovea/platform/environment.hpp>

namespace bifovea::cuda {
namespace {

namespace fs = std::filesystem;
using detail::concat;

constexpr int oldest_major = 12;

void add_listed(std::vector<fs::path>& folders, const char* variable) {
  std::istringstream listed(system::environment(variable).value_or(""));
  for (std::string folder; std::getline(listed, folder, system::folder_separator);)
    folders.emplace_back(folder);
}

/// An empty folder stands for the loader's own path.
std::vector<fs::path> library_folders() {
  std::vector<fs::path> folders;
  add_listed(folders, "BIFOVEA_NVRTC_PATH");
  folders.emplace_back();
  if (!system::is_windows) {
    folders.push_back(fs::path(system::environment("CUDA_HOME").value_or("/usr/local/cuda")) /
                      "lib64");
    return folders;
  }
  if (const auto toolkit = system::environment("CUDA_PATH"))
    folders.insert(folders.end(), {fs::path(*toolkit) / "bin/x64", fs::path(*toolkit) / "bin"});
  add_listed(folders, "PATH");
  return folders;
}

std::vector<std::string> library_names(int newest_major) {
  if (const auto chosen = system::environment("BIFOVEA_NVRTC")) return {*chosen};
  std::vector<std::string> names;
  for (int major = newest_major; major >= oldest_major; --major) {
    for (const fs::path& folder : library_folders()) {
      const std::string name =
          system::is_windows ? concat("nvrtc64_", major, "0_0.dll") : concat("libnvrtc.so.", major);
      names.push_back((folder / name).string());
    }
  }
  return names;
}

/// NVRTC asks the loader for its built-ins by bare name, which fails off the loader's path unless
/// they are loaded already.
void load_builtins_beside(const fs::path& library, int major, int minor) {
  const fs::path builtins =
      library.parent_path() / (system::is_windows
                                   ? concat("nvrtc-builtins64_", major, minor, ".dll")
                                   : concat("libnvrtc-builtins.so.", major, '.', minor));
  if (std::error_code ignored; library.has_parent_path() && fs::exists(builtins, ignored)) {
    const system::Library stays_loaded(builtins.string());
  }
}

/// CUDA 13 dropped the cards before sm_75.
const char* suitable_extra(int compute_capability, int newest_major) {
  return newest_major == oldest_major || compute_capability < 75 ? "cuda12" : "cuda";
}

}  // namespace

Compiler Compiler::find(int compute_capability, int newest_major) {
  if (newest_major < oldest_major) {
    throw DeviceError(concat("the NVIDIA driver is too old: it must support CUDA ", oldest_major));
  }
  std::string reason;
  for (const std::string& name : library_names(newest_major)) {
    try {
      const Compiler compiler(name);
      if (compiler.major_ <= newest_major && compiler.supports(compute_capability)) {
        load_builtins_beside(name, compiler.major_, compiler.minor_);
        return compiler;
      }
      reason = concat("NVRTC ", compiler.version(), " does not suit sm_", compute_capability,
                      " under a CUDA ", newest_major, " driver");
    } catch (const DeviceError& error) {
      if (reason.empty()) reason = error.what();
    }
  }
  throw DeviceError(concat("NVIDIA's run-time compiler NVRTC is missing (", reason,
                           "); install the CUDA Toolkit or the Python extra bifovea[",
                           suitable_extra(compute_capability, newest_major),
                           "], or set BIFOVEA_NVRTC to a libnvrtc"));
}

Compiler::Compiler(const std::string& library_name) {
  const system::Library library(library_name);
#define BIFOVEA_REQUIRE(name, signature) library.require(name, #name);
  BIFOVEA_NVRTC_CALLS(BIFOVEA_REQUIRE)
#undef BIFOVEA_REQUIRE
  check(nvrtcVersion(&major_, &minor_));
}

std::string Compiler::version() const {
  return concat(major_, '.', minor_);
}

bool Compiler::supports(int compute_capability) const {
  int count = 0;
  check(nvrtcGetNumSupportedArchs(&count));
  std::vector<int> known(count);
  check(nvrtcGetSupportedArchs(known.data()));
  return std::find(known.begin(), known.end(), compute_capability) != known.end();
}

void Compiler::check(int result) const {
  if (result != 0) throw DeviceError(concat("NVRTC failed: ", nvrtcGetErrorString(result)));
}

Compiler::Output Compiler::compile(const backend::Source& source) const {
  void* program = nullptr;
  check(nvrtcCreateProgram(&program, source.text.c_str(), "bifovea.cu", 0, nullptr, nullptr));
  const std::unique_ptr<void*, decltype(nvrtcDestroyProgram)> guard(&program, nvrtcDestroyProgram);

  std::vector<const char*> options;
  options.reserve(source.options.size());
  for (const std::string& option : source.options) options.push_back(option.c_str());
  const int result = nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data());

  Output output;
  std::size_t bytes = 0;
  check(nvrtcGetProgramLogSize(program, &bytes));
  output.log.resize(bytes);
  check(nvrtcGetProgramLog(program, output.log.data()));
  output.log.resize(std::strlen(output.log.c_str()));
  if (result != 0) {
    throw DeviceError(concat("cannot compile ", source.name, " for CUDA:\n", output.log));
  }
  check(nvrtcGetCUBINSize(program, &bytes));
  output.cubin.resize(bytes);
  check(nvrtcGetCUBIN(program, output.cubin.data()));
  return output;
}

backend::Dialect dialect_for(int compute_capability) {
  return {backend::Language::cuda,
          "prelude.cuh",
          {concat("--gpu-architecture=sm_", compute_capability), "--std=c++17", "--fmad=false",
           concat("-DNVIDIA_SM=", compute_capability), "-DLANE_COUNT=32", "-DEXACT_DIVISION"}};
}

}  // namespace bifovea::cuda
