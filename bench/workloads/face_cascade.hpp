#pragma once

#include <bifovea/internal/viola_jones.hpp>

namespace bifovea::bench {

enum class Classifiers { haar_stumps, haar_trees, lbp };

/// A cascade that finds the faces of render_face_scene, the same on every machine. It stands in
/// for OpenCV's: as in theirs, each stage is longer and stricter than the last.
faces::ViolaJones drawn_face_cascade(Classifiers classifiers);

}  // namespace bifovea::bench
