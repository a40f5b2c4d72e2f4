// Elementary functions in radians, made of + - * / and sqrt alone like those of exact.h. They work
// with twice the digits of a double, so a result is almost always the nearest double, as from a
// good libm: floor(log(1000.0) / log(10.0)) and int(pow(10.0, 2.0)) depend on that. Each takes
// about a microsecond, and any input.
#pragma once

// These three lose their digits beyond 1e15.
double precise_sin(double x);
double precise_cos(double x);
double precise_tan(double x);
double precise_asin(double x);
double precise_acos(double x);
double precise_atan2(double y, double x);
double precise_exp(double x);
double precise_log(double x);
double precise_log2(double x);
double precise_pow(double base, double exponent);
