#pragma once

#include <bifovea/picture.hpp>

#include "host/cli/face_listing.hpp"
#include "host/cli/faces_inputs.hpp"

namespace bifovea::cli {

/// Takes the inputs of `bifovea faces` through a detector. An input that cannot be read or scanned
/// is listed as a failure; an output that cannot be written is a FileError.
class FaceSearch {
 public:
  FaceSearch(Queue& queue, FaceDetector& detector, FaceListing& listing, std::optional<int> bits)
      : queue_(queue), detector_(detector), listing_(listing), bits_(bits) {}

  /// Ends early if `interrupted` is set.
  void run(const std::vector<FacesInput>& inputs, const system::StopFlag& interrupted);

 private:
  std::vector<Face> find(const Picture& picture, int bits);
  void search_photo(const FacesInput& input, const std::function<Picture()>& decoded);
  void search_video(const FacesInput& input, const system::StopFlag& interrupted,
                    const std::function<void(std::int64_t)>& on_frame);

  Queue& queue_;
  FaceDetector& detector_;
  FaceListing& listing_;
  std::optional<int> bits_;
  bool has_met_deep_image_ = false;
};

}  // namespace bifovea::cli
