#include "runtime/device_state.hpp"
#include "runtime/opencl/dialect.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/mock_device.hpp"

namespace bifovea::test {
namespace {

struct CacheRig {
  [[nodiscard]] Device open() {
    return detail::make_device(
        std::make_unique<MockDevice>(info, opencl::dialect_for(info, true), log), {},
        detail::DiskCache(cache));
  }

  /// Whether a new process would have to compile this.
  bool compiles(const std::string& source = "source", const Defines& defines = {}) {
    const std::size_t before = log.compiled.size();
    const Program program(open(), "test", source, defines);
    return log.compiled.size() > before;
  }

  TemporaryFolder folder;
  std::filesystem::path cache = folder.path();
  DeviceInfo info = MockDevice::integrated_gpu();
  MockDevice::Log log;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(runtime_cache, CacheRig)

BOOST_AUTO_TEST_CASE(a_program_comes_from_memory_then_from_disk) {
  const Device device = open();
  const Program first(device, "test", "source");
  const Program second(device, "test", "source");
  BOOST_TEST(log.compiled.size() == 1);
  BOOST_TEST(log.loads == 0);
  BOOST_TEST(!compiles());
  BOOST_TEST(log.loads == 1);
}

BOOST_AUTO_TEST_CASE(the_key_covers_source_options_device_and_driver) {
  BOOST_TEST(compiles());
  BOOST_TEST(compiles("other source"));
  BOOST_TEST(compiles("source", {{"SIZE", 1}}));
  BOOST_TEST(compiles("source", {{"SIZE", 2}}));
  info.name = "Another";
  BOOST_TEST(compiles());
  info.driver = "2.0";
  BOOST_TEST(compiles());
  BOOST_TEST(!compiles());
}

BOOST_AUTO_TEST_CASE(a_damaged_entry_costs_one_compile) {
  BOOST_TEST(compiles());
  const auto entry = folder.entries().at(0);
  const std::string good = read_bytes(entry);
  std::string flipped = good;
  flipped.back() ^= 1;
  for (const std::string& damaged : {std::string(), good.substr(0, good.size() - 1), flipped}) {
    write_bytes(entry, damaged);
    BOOST_TEST(compiles());
    BOOST_TEST(!compiles());
  }
}

BOOST_AUTO_TEST_CASE(another_programs_entry_is_not_taken) {
  BOOST_TEST(compiles("first"));
  const std::string first = read_bytes(folder.entries().at(0));
  BOOST_TEST(compiles("other"));
  for (const auto& entry : folder.entries()) write_bytes(entry, first);
  BOOST_TEST(compiles("other"));
}

BOOST_AUTO_TEST_CASE(a_binary_that_the_driver_refuses_is_compiled_again) {
  BOOST_TEST(compiles());
  log.refuse_binaries = true;
  BOOST_TEST(compiles());
}

BOOST_AUTO_TEST_CASE(an_unwritable_cache_is_an_empty_one) {
  cache = folder.file("plain file", "") + "/cache";
  BOOST_TEST(compiles());
  BOOST_TEST(compiles());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
