// Debian has neither Microsoft's C++ library nor the Windows SDK. This lets LLVM's library and Wine's headers stand in.
#pragma once
#pragma clang system_header

#define _LIBCPP_NO_VCRUNTIME
#undef _LIBCPP_HAS_THREAD_API_PTHREAD
#define _LIBCPP_HAS_THREAD_API_WIN32
#define _LIBCPP_HAS_NO_LOCALIZATION

// libc++'s wrapper of math.h wants long double functions that Wine's lacks.
#define _LIBCPP_MATH_H
#include <msvcrt/math.h>
// It would also have turned these macros of C's into functions.
#undef isfinite
#undef isnan
bool isfinite(double);
bool isnan(double);

// Wine's time.h is older than C11.
struct timespec
{
    long long tv_sec;
    long tv_nsec;
};

// Wine defines a function of this name, which clang-cl has built in.
#define _InterlockedCompareExchange128 wine_compare_exchange_128
#include <windows.h>
