#pragma once

#include "algorithms/faces/viola_jones.hpp"

namespace bifovea::bench {

enum class Classifiers { haar_stumps, haar_trees, lbp };

/// A cascade that finds the faces of render_face_scene, the same on every machine. It stands in
/// for OpenCV's: its stages grow as theirs do, and the early ones pass about half of what they see.
faces::ViolaJones drawn_face_cascade(Classifiers classifiers);

}  // namespace bifovea::bench
