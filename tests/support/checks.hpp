#pragma once

#include <boost/test/unit_test.hpp>
#include <initializer_list>
#include <string>

#include <bifovea/host_image.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/pixels.hpp>

namespace bifovea::test {

template <class Number>
auto shown(Number value) {
  return +value;
}

template <class Sample>
std::string shown(Colour<Sample> colour) {
  return detail::concat(+colour.red, '/', +colour.green, '/', +colour.blue);
}

/// Says how many pixels differ, and which is the first.
template <class Pixel>
boost::test_tools::predicate_result same_pixels(const HostImage<Pixel>& actual,
                                                const HostImage<Pixel>& expected) {
  boost::test_tools::predicate_result result(actual == expected);
  if (result) return result;
  if (actual.size() != expected.size()) {
    result.message() << "the size is " << actual.size() << ", not " << expected.size();
    return result;
  }
  int differing = 0;
  for (int y = 0; y < actual.size().height; ++y) {
    for (int x = 0; x < actual.size().width; ++x) {
      if (actual(x, y) == expected(x, y) || differing++ > 0) continue;
      result.message() << "pixel " << x << ',' << y << " is " << shown(actual(x, y)) << ", not "
                       << shown(expected(x, y));
    }
  }
  result.message() << "; " << differing << " of " << actual.size() << " differ";
  return result;
}

inline boost::test_tools::predicate_result mentions(const std::string& text,
                                                    std::initializer_list<std::string> parts) {
  boost::test_tools::predicate_result result(true);
  for (const std::string& part : parts) {
    if (detail::contains(text, part)) continue;
    result = false;
    result.message() << '"' << text << "\" does not mention \"" << part << "\". ";
  }
  return result;
}

/// Whether `action` throws an `Expected` whose message holds all the parts.
template <class Expected, class Action>
boost::test_tools::predicate_result fails_with(const Action& action,
                                               std::initializer_list<std::string> parts) {
  try {
    action();
  } catch (const Expected& error) {
    return mentions(error.what(), parts);
  }
  boost::test_tools::predicate_result result(false);
  result.message() << "nothing was thrown";
  return result;
}

}  // namespace bifovea::test
