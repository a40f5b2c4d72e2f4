// Elementary functions made of + - * / and sqrt alone. libm's differ between CPUs, so nothing
// that reaches a pixel may call those. These are good to about 1e-14.
#pragma once

#define PI 3.14159265358979323846

// Angles are in turns, so that quarter turns are exact.
double exact_sin(double turns);
double exact_cos(double turns);
double exact_atan2(double y, double x);
double exact_exp2(double x);
// x must be above 0.
double exact_log2(double x);
// 0 when base <= 0.
double exact_pow(double base, double exponent);
