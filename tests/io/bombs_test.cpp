// In this process, so that the sanitizers see the refusals. cli/limits_test.cpp bounds their cost.
#include "tests/support/bombs.hpp"

#include <bifovea/bench/results_json.hpp>
#include <bifovea/depth_files.hpp>
#include <bifovea/grid_file.hpp>

#include "host/diagnostics/bench/files.hpp"
#include "tests/io/io_rig.hpp"

namespace bifovea::test {
namespace {

template <class Read>
void check_refused(const std::vector<Bomb>& bombs, const Read& read) {
  const TemporaryFolder folder;
  for (const Bomb& bomb : bombs) {
    if (bomb.needs_cap) continue;
    BOOST_TEST_INFO(bomb.name);
    BOOST_TEST(fails_with<FileError>([&] { read(folder.file(bomb.name, bomb.bytes)); },
                                     {bomb.name, bomb.reason}));
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(io_bombs)

BOOST_AUTO_TEST_CASE(each_reader_refuses_its_own) {
  check_refused(picture_bombs(), read_picture);
  check_refused(cascade_bombs(), read_cascade);
  check_refused(calibration_bombs(), [](const std::string& file) { read_calibration({file}); });
  check_refused(results_bombs(), diagnostics::read_results);
  check_refused({grid_bombs()[2]}, read_grid_energy);
}

BOOST_AUTO_TEST_CASE(a_file_over_its_limit_is_not_read) {
  const TemporaryFolder folder;
  const std::string file = folder.file("large", "<a>");
  std::filesystem::resize_file(file, (256 << 20) + 1);
  BOOST_TEST(fails_with<FileError>([&] { read_cascade(file); }, {"large", "256 MiB"}));
  BOOST_TEST(fails_with<FileError>([&] { read_calibration({file}); }, {"large", "256 MiB"}));
  BOOST_TEST(fails_with<FileError>([&] { diagnostics::read_results("/dev/zero"); }, {"64 MiB"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
