// Writes and runs shaders that have dist/workgroup.glsl pasted in, as a user's would.
#pragma once

#include "driver.hpp"
#include "elements.hpp"
#include "settings.hpp"
#include "sources.hpp"

#include "support/gl_objects.hpp"
#include "support/workgroup_glsl.hpp"

#include <algorithm>

namespace test::workgroup
{
inline constexpr uint32_t groups = 3;

enum class Lanes
{
    AsGiven,
    Unused,   // the file is told to use no subgroups
    Shuffled, // threads are numbered in an order unlike that of their lanes
    Gapped,   // ballots miss a lane, as if it were idle
    Trusted,  // known ahead to be full, as on NVIDIA's driver
};

struct Group
{
    std::array<uint32_t, 3> size;
    Lanes lanes = Lanes::AsGiven;
    uint32_t sort_items = 0;

    uint32_t threads() const { return size[0] * size[1] * size[2]; }
};

inline std::ostream& operator<<(std::ostream& out, const Group& group)
{
    return out << group.size[0] << " x " << group.size[1] << " x " << group.size[2] << " threads, lanes "
               << static_cast<int>(group.lanes) << ", " << group.sort_items << " items";
}

inline std::string define(const std::string& name, const std::string& value)
{
    return "#define " + name + " " + value + "\n";
}

inline bool is_emulated()
{
    return setting("GLU_TEST_EMULATE", 0) != 0;
}

inline std::string with_workgroup_glsl(const std::string& defines, const std::string& code)
{
    // The harness's emulation needs every subgroup to take part in a shuffle. This line keeps it away.
    const std::string unemulated = is_emulated() ? define("k_lanes", "0") : "";
    return "#version 430\n" + unemulated + defines + support::workgroup_glsl + code;
}

inline std::string shader_for(const Group& group, const std::string& code, std::string defines = "")
{
    using std::to_string;
    defines += define("GLU_WORKGROUP_THREADS",
                      to_string(group.size[0]) + " * " + to_string(group.size[1]) + " * " + to_string(group.size[2]));
    if (group.sort_items != 0)
        defines += define("GLU_WORKGROUP_SORT_ITEMS", to_string(group.sort_items));
    if (group.lanes == Lanes::Unused)
        defines += define("GLU_WORKGROUP_SUBGROUPS", "0");
    if (group.lanes == Lanes::Trusted && driver().is_software && driver().device.full_subgroups && !is_emulated())
        defines += define("GLU_FULL_LANES", to_string(driver().device.lanes) + "u");

    std::string source = with_workgroup_glsl(
        defines, "layout(local_size_x = " + to_string(group.size[0]) + ", local_size_y = " + to_string(group.size[1]) +
                     ", local_size_z = " + to_string(group.size[2]) + ") in;\nGLU_CHECK_WORKGROUP_THREADS;\n" + code);
    if (group.lanes == Lanes::Shuffled)
        replace_all(source, "gl_LocalInvocationIndex", "((gl_LocalInvocationIndex * 181u + 77u) % GLU_THREADS)");
    if (group.lanes == Lanes::Gapped)
        CHECK(replace_all(source, "subgroupBallot(true)", "subgroupBallot(gl_SubgroupInvocationID != 2u)") == 1);
    return source;
}

/// All that the compiler and the linker say of a shader that they accept.
inline std::string messages_of(const support::Program& program)
{
    GLuint shader = 0;
    std::array<char, 4096> compiler{};
    std::array<char, 4096> linker{};
    glGetAttachedShaders(program.name(), 1, nullptr, &shader);
    glGetShaderInfoLog(shader, compiler.size(), nullptr, compiler.data());
    glGetProgramInfoLog(program.name(), linker.size(), nullptr, linker.data());
    return std::string(compiler.data()) + linker.data();
}

/// Why a shader does not build, or nothing if it does.
inline std::string build_error(const std::string& source)
{
    try
    {
        const support::Program program(source);
        return {};
    }
    catch (const std::runtime_error& error)
    {
        return error.what();
    }
}

/// A shader that is put together call by call, beside the results that the standard library expects. It stores nothing
/// until after the last call, so each result must outlive the later calls' use of shared memory.
class Calls
{
public:
    explicit Calls(const Group& group) : m_group(group) {}

    const Group& group() const { return m_group; }
    size_t threads_in_all() const { return size_t{groups} * m_group.threads(); }

    void declare(const std::string& code) { m_declarations += code + "\n"; }
    void add(const std::string& statements) { m_statements += statements + "\n"; }

    /// Declares a variable of main().
    std::string variable(const std::string& type, const std::string& value = "")
    {
        std::string name = "v" + std::to_string(m_variables++);
        add(type + " " + name + (value.empty() ? "" : " = " + value) + ";");
        return name;
    }

    /// Deals out the words evenly, and returns the GLSL for a thread's share, with commas between.
    std::string input(const Words& words)
    {
        std::string list;
        for (size_t k = 0; k < share_of(words); ++k)
            list += (k == 0 ? "inputs" : ", inputs") + place(m_inputs.size(), words, k);
        m_inputs.insert(m_inputs.end(), words.begin(), words.end());
        return list;
    }

    /// `value` is a uint, or a vector or an array of them.
    void expect(const std::string& what, const std::string& value, const Words& words, bool is_indexed = false)
    {
        for (size_t k = 0; k < share_of(words); ++k)
            m_stores += "outputs" + place(m_output_words, words, k) + " = " + value +
                        (is_indexed || share_of(words) > 1 ? "[" + std::to_string(k) + "];\n" : ";\n");
        m_expected.emplace_back(what, words);
        m_output_words += words.size();
    }

    /// The words of all the `expect`s, in a row.
    Words run() const
    {
        const support::Program program(shader_for(m_group, m_declarations + R"(
            layout(std430, binding = 0) readonly buffer Inputs { uint inputs[]; };
            layout(std430, binding = 1) writeonly buffer Outputs { uint outputs[]; };
            void main()
            {
                uint thread = gl_WorkGroupID.x * uint(GLU_WORKGROUP_THREADS) + gl_LocalInvocationIndex;
            )" + m_statements + m_stores + "}\n"));
        const std::string messages = messages_of(program);
        CHECK_MESSAGE(messages.find("arning") == std::string::npos, messages);

        const support::Buffer inputs(m_inputs);
        const support::Buffer outputs(Words(m_output_words, 0xdeadbeef));
        glUseProgram(program.name());
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, inputs.name());
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, outputs.name());
        glDispatchCompute(groups, 1, 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glUseProgram(0);
        return outputs.read<uint32_t>(m_output_words);
    }

    void check() const
    {
        CAPTURE(m_group);
        const Words outputs = run();
        auto output = outputs.begin();
        for (const auto& expected : m_expected)
        {
            const Words& words = expected.second;
            const auto right_words = std::mismatch(words.begin(), words.end(), output).first - words.begin();
            CHECK_MESSAGE(static_cast<size_t>(right_words) == words.size(), expected.first);
            output += static_cast<std::ptrdiff_t>(words.size());
        }
    }

private:
    size_t share_of(const Words& words) const { return words.size() / threads_in_all(); }

    std::string place(size_t start, const Words& words, size_t k) const
    {
        return "[" + std::to_string(start + k) + "u + thread * " + std::to_string(share_of(words)) + "u]";
    }

    Group m_group;
    std::string m_declarations;
    std::string m_statements;
    std::string m_stores;
    size_t m_variables = 0;
    Words m_inputs;
    size_t m_output_words = 0;
    std::vector<std::pair<std::string, Words>> m_expected;
};
} // namespace test::workgroup
