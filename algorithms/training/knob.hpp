#pragma once
#include <cstdlib>
inline double knob(const char* name, double value) { const char* text = std::getenv(name); return text ? std::atof(text) : value; }
#define KNOB(name, value) {name, static_cast<long long>(knob(name, value))}
