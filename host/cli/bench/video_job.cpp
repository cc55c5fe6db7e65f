#include "cli/bench/video_job.hpp"

#include <bifovea/video.hpp>
#include <nlohmann/json.hpp>
#include <tuple>

#include <bifovea/bench/workload_names.hpp>
#include <bifovea/internal/checksum.hpp>
#include <bifovea/platform/environment.hpp>

#include "cli/bench/workshop.hpp"

namespace bifovea::cli {
namespace {

constexpr int many_copies = 16;
constexpr std::size_t most_video_runs = 3;
constexpr double longest_video_timing_ms = 20000;

/// With several inputs, the rows come in the order that frames were done, after the input's name.
std::string objects_checksum(const std::string& table, bool names_inputs) {
  std::vector<std::string> rows;
  std::istringstream lines(table);
  for (std::string row; std::getline(lines, row);)
    rows.push_back(names_inputs ? row.substr(row.rfind('"') + 1) : row);
  std::ranges::sort(rows);
  std::string sorted;
  for (const std::string& row : rows) sorted.append(row).append("\n");
  return detail::checksum(sorted);
}

}  // namespace

VideoJob::VideoJob(const std::filesystem::path& file)
    : file_(std::filesystem::absolute(file).string()) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
    throw FileError("--video must be a file, and " + file.string() + " is not one");
  if (!open_video(file_).read()) throw FileError(file.string() + " has no frame");
  identity_ =
      detail::concat(file.filename().string(), " of ", std::filesystem::file_size(file), " bytes");
}

bench::Measurement VideoJob::measure(const std::string& device, int copies) const {
  const Workshop workshop;
  const auto program = system::program_folder() / (system::is_windows ? "bifovea.exe" : "bifovea");
  std::vector<std::string> words{program.string(), "motion"};
  words.insert(words.end(), copies, file_);
  words.insert(words.end(), {"--device", device, "--model", "mog2", "--json", "--objects",
                             workshop.path_of("objects.csv")});
  // Untimed, since the first run with so many inputs compiles their kernels.
  const auto summary = nlohmann::json::parse(workshop.run(words));
  std::vector<double> frame_times;
  for (const detail::Stopwatch all;
       frame_times.size() < most_video_runs && all.milliseconds() < longest_video_timing_ms;) {
    const detail::Stopwatch watch;
    std::ignore = workshop.run(words);
    frame_times.push_back(watch.milliseconds() / summary.at("frames").get<double>());
  }
  const nlohmann::json& first = summary.at("inputs").at(0);
  bench::Measurement result{detail::concat("video-", copies),
                            device,
                            bench::summarise(frame_times),
                            objects_checksum(workshop.read("objects.csv"), copies > 1),
                            identity_,
                            bench::video_algorithm,
                            first.at("width").get<int>(),
                            first.at("height").get<int>()};
  result.title = bench::title_of(result.workload);
  result.note = detail::concat(first.at("frames").get<std::int64_t>(), " frames in each file, ",
                               first.at("decode").get<std::string>(), " decoding");
  return result;
}

void VideoJob::time_devices(bench::Results& results, const bench::Watcher& watcher) const {
  for (const int copies : {1, many_copies}) {
    for (const bench::DeviceRecord& device : results.devices) {
      if (watcher.interrupted() || (copies > 1 && device.info.kind != DeviceKind::gpu)) continue;
      const std::string workload = detail::concat("video-", copies);
      watcher.on_step(1, workload + " on " + device.info.id);
      try {
        results.measurements.push_back(measure(device.info.id, copies));
      } catch (const std::exception& error) {
        if (!watcher.interrupted())
          results.failures.push_back({workload, device.info.id, error.what()});
      }
    }
  }
  bench::find_mismatches(results);
}

}  // namespace bifovea::cli
