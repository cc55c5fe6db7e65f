#pragma once

#include <bifovea/bench/results.hpp>

namespace bifovea::bench {

/// One page that has no script and fetches nothing.
std::string to_html(const Results& results);

}  // namespace bifovea::bench
