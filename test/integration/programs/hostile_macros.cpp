// The macros of <windows.h> and Xlib, which engines include before everything else.

// The standard library is not ours to defend, and libstdc++ undefines min and max when it is first included.
#include <bits/stdc++.h>

#include <glad/gl.h>

#include "host.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define IN
#define OUT
#define ERROR 0
#define None 0L
#define Status int
#define Bool int
#define Success 0
#define Always 2
// NOLINTEND(bugprone-macro-parentheses)

#include "glu.hpp"

#include "sorts.hpp"

#if !defined(min) || !defined(max) || !defined(near) || !defined(far) || !defined(small)
#error "glu must leave the user's macros defined"
#endif

static bool passes(host::Loader loader)
{
    return gladLoadGL(loader) && sorts() && glGetError() == GL_NO_ERROR;
}

static const host::Check check("hostile macros", passes);
