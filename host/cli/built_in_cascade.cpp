#include "host/cli/built_in_cascade.hpp"

namespace bifovea::cli {

Cascade built_in_cascade() {
  throw FileError("this build has no face model; name a cascade with --cascade");
}

}  // namespace bifovea::cli
