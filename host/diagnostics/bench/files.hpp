// The files that the benchmark is given. It reads none itself.
#pragma once

#include <bifovea/bench/data_files.hpp>
#include <bifovea/bench/results.hpp>

namespace bifovea::diagnostics {

bench::DataFiles data_files_in(const std::filesystem::path& folder);

/// Throws a FileError that names the file, and the place of any fault in it.
bench::Results read_results(const std::filesystem::path& file);

}  // namespace bifovea::diagnostics
