/* Tells whether the faster library for x86-64 can run here. It is part of the plain one. */
#include <cpuid.h>

static int has_all(unsigned found, unsigned wanted) { return (found & wanted) == wanted; }

int s5_is_x86_64_v3(void) {
    unsigned a, b, c, d;
    const unsigned basics = bit_POPCNT | bit_MOVBE | bit_FMA | bit_F16C | bit_AVX | bit_OSXSAVE;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, basics)) return 0;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2)) return 0;
    if (!__get_cpuid(0x80000001, &a, &b, &c, &d) || !has_all(c, bit_LZCNT)) return 0;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return has_all(a, 6); /* the system saves the vector registers */
}
