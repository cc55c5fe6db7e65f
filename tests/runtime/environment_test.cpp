#include <cstdlib>

#include <bifovea/platform/environment.hpp>

#include "tests/support/checks.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(runtime_environment)

BOOST_AUTO_TEST_CASE(a_list_that_a_library_cuts_short_is_whole_again) {
  const char* name = "BIFOVEA_TEST_LIST";
  setenv(name, "a:b:c", 1);
  {
    const system::KeptVariable kept(name);
    char* list = std::getenv(name);
    BOOST_REQUIRE(list != nullptr);
    list[1] = list[3] = '\0';
  }
  BOOST_TEST(system::environment(name).value_or("") == "a:b:c");
  {
    const system::KeptVariable kept(name);
    setenv(name, "on purpose", 1);
  }
  BOOST_TEST(system::environment(name).value_or("") == "on purpose");
  unsetenv(name);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
