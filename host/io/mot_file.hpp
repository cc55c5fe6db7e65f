// MOTChallenge's text: a row of "frame,id,left,top,width,height,score,x,y,z" for each box.
#pragma once

#include <bifovea/tracks.hpp>
#include <map>

#include "io/reader.hpp"

namespace bifovea::io {

struct DetectionFile {
  /// By their frames' numbers. The order of the rows has no bearing on it.
  std::map<std::int64_t, std::vector<Detection>> frames;
  std::int64_t empty_boxes = 0;  ///< These are left out.
};

DetectionFile read_detections(Reader& file);

/// With this added to the frame's number.
std::string mot_rows(const TrackedFrame& frame, std::int64_t offset);

}  // namespace bifovea::io
