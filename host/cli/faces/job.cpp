#include "cli/faces/job.hpp"

#include <bifovea/drawing.hpp>
#include <bifovea/io.hpp>
#include <bifovea/platform/files.hpp>
#include <bifovea/platform/interrupts.hpp>

#include "cli/common/console.hpp"
#include "cli/common/late_device.hpp"
#include "cli/common/timings.hpp"
#include "cli/faces/listing.hpp"
#include "cli/inputs/media_walk.hpp"
#include "cli/outputs/outputs.hpp"
#include "cli/outputs/picture_output.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

std::vector<Face> find_faces(Queue& queue, FaceDetector& detector, const MediaFrame& frame) {
  if (frame.picture.bits > 8) return detector.run(queue, to_grey(frame.picture, frame.bits));
  const HostFrame view = io::frame_view(frame.picture);
  return frame.picture.channels == 1 ? detector.run(queue, std::get<0>(view))
                                     : detector.run(queue, std::get<1>(view));
}

void report(const CommonOptions& common, LateDevice& device, const Cascade& cascade,
            const FaceListing& listing, const VideoLog& videos, bool complete,
            const Timings& timings) {
  if (!common.json) {
    const auto failures = std::ssize(listing.failures());
    print(concat(counted(listing.face_count(), "face"), " in ", counted(listing.images(), "image"),
                 failures == 0 ? "" : ", with " + counted(failures, "failure"), device.remark(),
                 videos.remark(), '\n'));
    return;
  }
  constexpr std::array kinds{"haar", "lbp", "sparse"};
  print_json(videos.added_to({{"device", device.id()},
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
  const MediaInputs inputs = list_inputs(job.inputs, Order::is_free);
  Outputs outputs(common);
  add_inputs(outputs, inputs, job.cascade);
  if (job.boxes) outputs.add_file("--boxes", *job.boxes, Content::other);
  PictureOutput overlay(outputs, inputs, "--overlay", job.overlay);
  const Cascade cascade = job.cascade ? read_cascade(*job.cascade) : built_in_cascade();
  LateDevice device(common, timings);
  std::optional<FaceDetector> detector;
  const auto build = [&](Queue& queue) {
    detector.emplace(queue.device(), cascade, job.parameters);
  };
  const system::StopFlag& stop = system::stop_on_interrupt();

  FaceListing listing(outputs, job.boxes, common.json);
  std::vector<Face> faces;
  const auto analyse = [&](const MediaFrame& frame) {
    faces = find_faces(device.queue(), *detector, frame);
    if (!overlay) return;
    HostImage<Rgb> drawn = io::to_rgb(frame.picture, frame.bits);
    draw_faces(drawn, faces);
    overlay.write(frame, drawn);
  };
  const VideoLog videos = walk_media(
      inputs, {job.video, job.bits}, device, stop,
      {.build = build,
       .analyse = analyse,
       .record =
           [&](const MediaFrame& frame) { listing.add(frame.input.name, frame.number, faces); },
       .end_video = [&] { overlay.end_video(); },
       .fail = [&](const std::string& name,
                   const std::string& reason) { listing.add_failure(name, reason); }});
  timings.end_step("images");
  if (listing.images() > 0) outputs.commit();
  timings.end_step("write");

  const bool stopped = stop;
  const bool has_worked = !stopped && listing.failures().empty();
  report(common, device, cascade, listing, videos, has_worked && !inputs.lacks_pictures, timings);
  if (!stopped) return has_worked ? done : failed;
  report_error(concat("interrupted; the outputs hold ", counted(listing.images(), "image")));
  return interrupted;
}

}  // namespace bifovea::cli
