// In a file of its own, so that only a program that calls this has the model linked into it.
#include <bifovea/internal/sparse_model.hpp>
#include <bifovea/io.hpp>

#include "io/face_model_bytes.hpp"

namespace bifovea {

Cascade built_in_cascade() {
  if (const auto model = find_face_model()) return read_cascade(*model);
  if (io::face_model_bytes().empty()) {
    throw FileError(
        "this build leaves out the face model (BIFOVEA_FACE_MODEL is OFF); name a cascade with "
        "--cascade: one of OpenCV's, or your own from bifovea train");
  }
  return sparse::make_cascade(sparse::decode_model(io::face_model_bytes()));
}

}  // namespace bifovea
