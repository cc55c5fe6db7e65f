// `bifovea stereo` on two photos.
#include <bifovea/io.hpp>
#include <future>

#include "cli/common/console.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "cli/stereo/outputs.hpp"
#include "cli/stereo/report.hpp"
#include "cli/stereo/targets.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

Picture read_photo(const std::filesystem::path& path) {
  // It is not yet known how many bits a deep picture uses, and its backdrop must not add to them.
  return io::as_seen(read_one_picture(path), 8);
}

/// 0 for an 8-bit picture.
int brightest_deep_sample(const Picture& picture) {
  const auto* samples = std::get_if<std::vector<std::uint16_t>>(&picture.samples);
  return samples == nullptr ? 0 : std::ranges::max(*samples);
}

/// Semi-global matching has thresholds in grey levels, so it must know where a camera's top bit is.
std::optional<int> infer_bits(const PicturePair& pair) {
  const auto is_vague = [](const Picture& picture) {
    return picture.bits == 8 || picture.bits == 16;
  };
  const int brightest =
      std::max(brightest_deep_sample(pair.left), brightest_deep_sample(pair.right));
  if (!is_vague(pair.left) || !is_vague(pair.right) || brightest == 0) return std::nullopt;
  for (const int bits : {8, 10, 12, 14}) {
    if (brightest >> bits != 0) continue;
    note(concat("the 16-bit samples reach only ", brightest, ", so they are read as ", bits,
                "-bit; --bits overrides that"));
    return bits;
  }
  return std::nullopt;
}

/// Makes `bits` the own of a picture with 16-bit samples.
void settle_depth(const StereoJob& job, const std::filesystem::path& path, std::optional<int> bits,
                  Picture& picture) {
  if (picture.bits == 8) return;
  picture.bits = bits.value_or(picture.bits);
  const int brightest = brightest_deep_sample(picture);
  if (brightest >> picture.bits != 0) {
    throw FileError(concat(path.string(), ": the value ", brightest, " needs more than ",
                           picture.bits, " bits; raise --bits"));
  }
  note_deep_input(job, path, picture.bits, brightest);
  if (picture.bits > 8) return;
  const std::vector<std::uint16_t>& samples = std::get<1>(picture.samples);
  picture.samples = std::vector<std::uint8_t>(samples.begin(), samples.end());
}

PicturePair read_pair(const StereoJob& job) {
  auto reading_right = std::async(read_photo, job.right);
  PicturePair pair{read_photo(job.left), reading_right.get()};
  require_one_size(job, pair.left.size, pair.right.size);
  if (job.bits && pair.left.bits == 8 && pair.right.bits == 8) {
    note("--bits has no effect: both images are 8-bit");
  }
  const std::optional<int> bits = job.uses_all_bits() && !job.bits ? infer_bits(pair) : job.bits;
  settle_depth(job, job.left, bits, pair.left);
  settle_depth(job, job.right, bits, pair.right);
  return pair;
}

FrameFormat format_of(const Picture& picture) {
  return {picture.size, picture.channels, picture.bits};
}

}  // namespace

ExitStatus run_stereo_pair(const StereoJob& job, const CommonOptions& common) {
  Timings timings;
  job.video.check_use_for({});
  Outputs files(common);
  add_files(files, job);
  PicturePair pair = read_pair(job);
  const StereoPlan plan = plan_stereo(job, format_of(pair.left), format_of(pair.right));
  timings.end_step("read");

  const Device device = Device::open(common.device);
  timings.end_step("device_start");
  StereoAnalysis analysis(device, job, plan);
  timings.end_step("build");
  const StereoResult result = analysis.run(std::move(pair));
  timings.end_step("match");

  for (const StereoOutput& output : job.outputs)
    files.write(output.path, encode_output(output, plan, result));
  files.commit();
  timings.end_step("write");
  StereoTotals totals;
  totals.add(result);
  report_stereo(job, common, device.info(), plan, totals, timings);
  return done;
}

}  // namespace bifovea::cli
