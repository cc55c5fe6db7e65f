#include "host/cli/faces_job.hpp"

#include <bifovea/io.hpp>

#include "host/cli/console.hpp"
#include "host/cli/face_search.hpp"
#include "host/cli/timings.hpp"
#include "host/video/frame_sink.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

std::string counted(std::int64_t count, const char* noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

void report(const CommonOptions& common, const DeviceInfo& device, const Cascade& cascade,
            const FaceListing& listing, bool complete, const Timings& timings) {
  if (!common.json) {
    const auto failures = std::ssize(listing.failures());
    print(concat(counted(listing.face_count(), "face"), " in ", counted(listing.images(), "image"),
                 failures == 0 ? "" : ", with " + counted(failures, "failure"), ", on ", device.id,
                 " (", device.name, ")\n"));
    return;
  }
  constexpr std::array kinds{"haar", "lbp", "sparse"};
  print(json_text({{"device", device.id},
                   {"cascade", kinds[cascade.kind()]},
                   {"images", listing.images()},
                   {"faces", listing.faces()},
                   {"failures", listing.failures()},
                   {"complete", complete},
                   {"timings_ms", timings.with_total()}}));
}

}  // namespace

ExitStatus run_faces(const FacesJob& job, const CommonOptions& common) {
  Timings timings;
  const FacesInputs inputs = plan_inputs(job);
  const Cascade cascade = job.cascade ? read_cascade(*job.cascade) : built_in_cascade();
  timings.end_step("open");
  Queue queue(Device::open(common.device));
  timings.end_step("device_start");
  FaceDetector detector(queue.device(), cascade, job.parameters);
  // After the build, because PoCL's compiler installs signal handlers of its own.
  const system::StopFlag& stop = system::stop_on_interrupt();
  timings.end_step("build");

  if (inputs.overlay_folder) video::make_folder(*inputs.overlay_folder);
  FaceListing listing(job.boxes, common.json);
  for (const auto& [folder, reason] : inputs.unlisted) listing.add_failure(folder, reason);
  FaceSearch(queue, detector, listing, job.bits).run(inputs.all, stop);
  timings.end_step("images");
  listing.finish();
  timings.end_step("write");

  const bool stopped = stop;
  const bool complete = !stopped && listing.failures().empty();
  report(common, queue.device().info(), cascade, listing, complete, timings);
  if (!stopped) return complete ? done : failed;
  report_error(concat("interrupted; the outputs hold ", counted(listing.images(), "image")));
  return interrupted;
}

}  // namespace bifovea::cli
