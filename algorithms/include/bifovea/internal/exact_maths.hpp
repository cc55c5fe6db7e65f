// Functions that give the same bits on every platform, for the tables that the host makes. Maths
// libraries differ in their last bits, so these take only the four operations and square roots.
#pragma once

namespace bifovea::exact {

double sine(double angle);
double cosine(double angle);
double arc_tangent(double tangent);
/// As std::atan2, but 0 at the origin.
double angle_of(double y, double x);
double exponential(double power);
/// Of a value from 2^-20 to 2.
double root(double value, int degree);

constexpr double square(double value) {
  return value * value;
}

}  // namespace bifovea::exact
