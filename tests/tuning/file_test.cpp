#include <bifovea/internal/checksum.hpp>

#include "algorithms/core/variants/knobs.hpp"
#include "runtime/device_state.hpp"
#include "runtime/opencl/dialect.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/mock_device.hpp"

#include <bifovea/stereo.hpp>

namespace bifovea::test {
namespace {

using detail::Choices;
using State = detail::StoredTuning::State;

struct TuningRig {
  [[nodiscard]] Device open() {
    return detail::make_device(
        std::make_unique<MockDevice>(info, opencl::dialect_for(info, true), log), {},
        detail::DiskCache(folder.path() / "cache"));
  }
  [[nodiscard]] detail::TuningFile file() { return open().state().tuning_file; }

  /// Whether the file is in this state, and a device that opens now follows no choices.
  bool is_unused(State state) {
    return file().load().state == state && open().state().tuning.choices.empty();
  }

  /// The options with which a new process compiles tile matching.
  std::string tile_options(Size size = {64, 64}) {
    log.compiled.clear();
    log.refuse_binaries = true;
    const TileMatcher matcher(open(), size);
    std::string options;
    for (const std::string& option : log.compiled.at(0).options) options += option + ' ';
    return options;
  }

  TemporaryFolder folder;
  DeviceInfo info = MockDevice::integrated_gpu();
  MockDevice::Log log;
  Choices choices{{"tile.group", 256}, {"of.a.later.version", -3}};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tuning_file, TuningRig)

BOOST_AUTO_TEST_CASE(a_stored_choice_reaches_the_compiler_at_any_size_until_it_is_forgotten) {
  const std::string by_default = tile_options();
  BOOST_TEST(is_unused(State::absent));
  for (const int group : {64, 256}) {
    file().store({{"tile.group", group}});
    BOOST_TEST(mentions(tile_options(), {detail::concat("-DGROUP_SIZE=", group, ' ')}));
    BOOST_TEST(mentions(tile_options({999, 77}), {detail::concat("-DGROUP_SIZE=", group, ' ')}));
  }
  BOOST_TEST(file().forget());
  BOOST_TEST(tile_options() == by_default);
  BOOST_TEST(!file().forget());
}

BOOST_AUTO_TEST_CASE(values_that_are_not_allowed_are_passed_over) {
  const std::string by_default = tile_options();
  file().store({{"tile.group", 7}, {"tile.depth", 0}, {"tile.cpu_kernel", 1}});
  BOOST_TEST(tile_options() == by_default);
}

BOOST_AUTO_TEST_CASE(any_damage_costs_only_the_choices) {
  file().store(choices);
  BOOST_TEST((open().state().tuning.choices == choices));
  const std::filesystem::path path = file().path();
  const std::string whole = read_bytes(path);
  for (std::size_t place = 0; place < whole.size(); ++place) {
    std::string flipped = whole;
    flipped[place] ^= 1;
    for (const std::string& bytes : {flipped, whole.substr(0, place)}) {
      write_bytes(path, bytes);
      BOOST_TEST_REQUIRE(open().state().tuning.choices.empty(), "at byte " << place);
    }
  }
  BOOST_TEST(is_unused(State::damaged));
  std::filesystem::remove(path);
  std::filesystem::create_directory(path);
  BOOST_TEST(is_unused(State::damaged));
}

BOOST_AUTO_TEST_CASE(it_outlives_its_kernels_but_not_its_driver_or_version) {
  file().store(choices);
  const std::string whole = read_bytes(file().path());
  std::string body = whole.substr(whole.find("device "));
  body.replace(body.find("kernels ") + 8, 1, "x");
  write_bytes(file().path(), "bifovea tuning 1\nchecksum " + detail::checksum(body) + '\n' + body);
  BOOST_TEST((open().state().tuning.choices == choices));

  write_bytes(file().path(), "bifovea tuning 2" + whole.substr(whole.find('\n')));
  BOOST_TEST(is_unused(State::stale));

  write_bytes(file().path(), whole);
  info.driver = "1.1";
  BOOST_TEST(is_unused(State::stale));
  BOOST_TEST(mentions(file().load().reason, {"driver"}));
}

BOOST_AUTO_TEST_CASE(each_device_has_its_own) {
  file().store(choices);
  info.name = "Another";
  BOOST_TEST(is_unused(State::absent));
  file().store({{"tile.group", 64}});
  info = MockDevice::integrated_gpu();
  info.id = "opencl:5";
  BOOST_TEST((open().state().tuning.choices == choices));
}

BOOST_AUTO_TEST_CASE(a_folder_that_cannot_be_written_is_an_error_only_for_storing) {
  const std::string in_the_way = folder.file("cache", "");
  BOOST_TEST(is_unused(State::absent));
  BOOST_TEST(fails_with<FileError>([&] { file().store(choices); }, {in_the_way}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
