#pragma once

// A function marked LOEWNER_SIMD is compiled for each vector register width, and the dynamic loader selects
// the widest that the processor supports. Its resolver would run before the thread sanitizer is initialized.

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define LOEWNER_SIMD [[gnu::target_clones("avx512f", "fma", "default")]]
#else
#define LOEWNER_SIMD
#endif
