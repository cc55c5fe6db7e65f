#include <boost/test/unit_test.hpp>
#include <cmath>

#include <bifovea/internal/exact_maths.hpp>

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(tiny_exact_maths)

BOOST_AUTO_TEST_CASE(they_are_as_accurate_as_the_maths_library) {
  for (int step = -3000; step <= 3000; ++step) {
    const double x = step / 100.0;
    BOOST_TEST_REQUIRE(std::abs(exact::sine(x) - std::sin(x)) < 4e-15);
    BOOST_TEST_REQUIRE(std::abs(exact::cosine(x) - std::cos(x)) < 4e-15);
    BOOST_TEST_REQUIRE(std::abs(exact::exponential(20 * x) / std::exp(20 * x) - 1) < 1e-15);
    BOOST_TEST_REQUIRE(std::abs(exact::angle_of(x, 7) - std::atan2(x, 7)) < 2e-15);
    BOOST_TEST_REQUIRE(std::abs(exact::angle_of(x, -7) - std::atan2(x, -7)) < 2e-15);
    const double level = (step + 3001) / 4000.0;
    BOOST_TEST_REQUIRE(std::abs(exact::root(level, 3) / std::cbrt(level) - 1) < 1e-15);
  }
  BOOST_TEST(exact::exponential(0) == 1);
  BOOST_TEST(exact::exponential(-INFINITY) == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
