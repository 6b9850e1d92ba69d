#pragma once

#include "detail/base/platform.hpp"

GLU_COMPUTE_BEGIN

enum class ErrorCode
{
    /// No desktop context of 4.3 or later is current, transform feedback is active, or the functor was last used in
    /// another context.
    NoContext,
    BadArgument,  ///< A type, operator, bit range, size or uniform's value that the call does not take.
    NotABuffer,   ///< A name that is not a buffer.
    MappedBuffer, ///< A buffer that is mapped, other than persistently.
    Misaligned,   ///< An offset, stride or row pitch that is not a multiple of 4.
    BadLayout,    ///< A stride shorter than an element, or a row pitch shorter than a row.
    OutOfBounds,  ///< A view or location that runs past its buffer.
    TooLarge,     ///< More than 2^30 elements, or more bytes than the device's storage blocks hold.
    TooShort,     ///< An operand with fewer elements than the call needs.
    Overlap,      ///< Something that the call writes shares bytes with another operand.
    BadShader,    ///< GLSL that does not compile or link.
    OutOfMemory   ///< Scratch memory could not be allocated.
};

/// Why a call was refused. The message names the operand and gives the numbers.
struct Error
{
    ErrorCode code;
    std::string message;
};

/// The last argument of every functor's constructor.
struct Config
{
    /// Called for each refused call. If it is empty, the message goes to stderr.
    std::function<void(const Error&)> on_error;

    /// If false, a call leaves the current program and the shader storage bindings changed, and takes less CPU time.
    bool restore_state = true;

    /// Passed to glMemoryBarrier after a call's last dispatch. With 0, that barrier is the caller's job.
    GLbitfield exit_barriers = GL_ALL_BARRIER_BITS;

    /// Takes the portable path whatever the driver offers.
    bool force_portable = false;

    /// If false, a call skips its checks of the context, buffers and 2D input textures, and pushes no debug groups.
    /// With `restore_state` false too, a repeated call makes no GL query, and so never waits for a threaded driver. A
    /// call still queries a texture that it writes or is given by TextureRegion, and may query a preamble's storage
    /// bindings.
    bool validate = true;
};

enum class Path
{
    Portable, ///< GLSL 4.30 with no extension. No workgroup waits for another.
    Tuned     ///< Subgroup operations, and single-pass kernels where waiting is known to be safe.
};

GLU_COMPUTE_END
