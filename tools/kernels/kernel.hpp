// A specialised kernel, caught on its way to the driver, and what can be done with it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kernels
{
struct Kernel
{
    std::string name;
    std::string hash; ///< Of its text. A debugger shows the name and this as the program's label.
    std::string text;
};

/// The kernels that glu asks the driver for during `calls`. None is compiled, and none runs.
std::vector<Kernel> catch_kernels(const std::function<void()>& calls);

/// A whole shader from a file, named as that is.
Kernel read_kernel(const std::string& path);

/// The text with its `//# FILE:LINE` markers as directives, with which glslang names the real file and line.
std::string with_line_directives(const std::string& text);

/// Runs glslangValidator, which prints what it finds.
bool validate(const Kernel& kernel);

/// Compiles and links on the current driver. Prints the CPU time and then, indented, all that the driver says.
bool build(const Kernel& kernel);
} // namespace kernels
