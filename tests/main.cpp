#define BOOST_TEST_MODULE bifovea
#include <boost/test/unit_test.hpp>
