// libFuzzer's entry points. BIFOVEA_FUZZ_TARGET names the target.
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <map>

#include <bifovea/platform/environment.hpp>

#include "runtime/device_state.hpp"
#include "runtime/opencl/dialect.hpp"
#include "tests/fuzz/targets.hpp"

namespace bifovea::fuzz {
namespace {

using Target = void (*)(std::string_view);

Target chosen_target() {
  const std::map<std::string, Target> targets{{"pnm", pnm},
                                              {"pfm", pfm},
                                              {"npy", npy},
                                              {"png_jpeg", png_jpeg},
                                              {"exif", exif},
                                              {"y4m", y4m},
                                              {"tiff_webp", tiff_webp},
                                              {"grid", grid},
                                              {"detections", detections},
                                              {"calibration", calibration},
                                              {"bench_json", bench_json},
                                              {"cascade", cascade},
                                              {"sparse_model", sparse_model},
                                              {"saved_state", saved_state},
                                              {"cache", cache}};
  const auto found = targets.find(system::environment("BIFOVEA_FUZZ_TARGET").value_or(""));
  expect(found != targets.end(), "BIFOVEA_FUZZ_TARGET names a folder of tests/fuzz/corpus");
  return found->second;
}

}  // namespace

void expect(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "expected that " << what << '\n';
  std::abort();
}

std::filesystem::path file_of(std::string_view bytes, int slot) {
  static const std::array files{::memfd_create("first", 0), ::memfd_create("second", 0)};
  const int file = files.at(slot);
  expect(::pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes) &&
             ::ftruncate(file, std::ssize(bytes)) == 0,
         "a file in memory can be written");
  return "/proc/self/fd/" + std::to_string(file);
}

Queue& mock_queue(DeviceKind kind) {
  static test::MockDevice::Log log;
  static std::map<DeviceKind, Queue> queues;
  log.compiled.clear();
  if (!queues.contains(kind)) {
    DeviceInfo info = test::MockDevice::integrated_gpu();
    info.kind = kind;
    auto mock = std::make_unique<test::MockDevice>(info, opencl::dialect_for(info, true), log);
    queues.emplace(kind, detail::make_device(std::move(mock), {}, detail::DiskCache(std::nullopt)));
  }
  return queues.at(kind);
}

}  // namespace bifovea::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer fixes these names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  // libFuzzer's own limit is on the wall clock. This makes one on processor time end it in order.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto target = bifovea::fuzz::chosen_target();
  bifovea::fuzz::is_accepted([&] { target({data, size}); });
  return 0;
}
// NOLINTEND(readability-identifier-naming)
