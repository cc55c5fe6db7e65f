#include <bifovea/internal/exact_maths.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bifovea::exact {

double sine(double angle) {
  const double x = std::remainder(angle, 2 * std::numbers::pi);
  double sum = 1;
  for (int n = 30; n > 0; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
  return x * sum;
}

double cosine(double angle) {
  const double half = sine(angle / 2);
  return 1 - 2 * half * half;
}

double arc_tangent(double tangent) {
  constexpr int halvings = 3;
  double x = tangent;
  for (int i = 0; i < halvings; ++i) x /= 1 + std::sqrt(1 + x * x);
  double sum = 0;
  for (int n = 23; n > 0; n -= 2) sum = 1.0 / n - sum * x * x;
  return (1 << halvings) * x * sum;
}

double angle_of(double y, double x) {
  constexpr double pi = std::numbers::pi;
  if (std::abs(y) > std::abs(x)) return std::copysign(pi / 2, y) - arc_tangent(x / y);
  if (x == 0) return 0;
  return arc_tangent(y / x) + (x < 0 ? std::copysign(pi, y) : 0);
}

double exponential(double power) {
  if (std::isnan(power)) return power;
  // The first part has few enough bits to be multiplied exactly.
  constexpr double most_of_ln2 = 0x1.62e42fep-1, rest_of_ln2 = 0x1.f473de6af278fp-30;
  const double held = std::clamp(power, -800.0, 800.0);
  const double doublings = std::round(held / std::numbers::ln2);
  const double x = held - doublings * most_of_ln2 - doublings * rest_of_ln2;
  double sum = 1;
  for (int n = 16; n > 0; --n) sum = 1 + sum * x / n;
  return std::ldexp(sum, static_cast<int>(doublings));
}

// Newton's steps only fall when they start from above.
double root(double value, int degree) {
  double guess = 2;
  while (true) {
    double power = 1;
    for (int i = 1; i < degree; ++i) power *= guess;
    const double next = guess - (guess - value / power) / degree;
    if (!(next < guess)) return guess;
    guess = next;
  }
}

}  // namespace bifovea::exact
