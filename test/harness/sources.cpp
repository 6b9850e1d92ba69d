#include "sources.hpp"

namespace test
{
namespace
{
// An odd multiplier permutes a power of two of invocations. Lanes that the extension leaves undefined get garbage.
const char* const subgroup_emulation = R"(
#define emulated_SubgroupSize uint(k_lanes)
#define emulated_invocations uint(k_threads)
#define emulated_slot ((gl_LocalInvocationIndex * 181u + 77u) % emulated_invocations)
#define emulated_NumSubgroups (emulated_invocations / emulated_SubgroupSize)
#define emulated_SubgroupID (emulated_slot / emulated_SubgroupSize)
#define emulated_SubgroupInvocationID (emulated_slot % emulated_SubgroupSize)

shared uint emulated_lanes[emulated_invocations];

void emulated_publish(uint x)
{
    barrier();
    emulated_lanes[emulated_slot] = x;
    memoryBarrierShared();
    barrier();
}

uint subgroupShuffleUp(uint x, uint distance)
{
    emulated_publish(x);
    return emulated_SubgroupInvocationID >= distance ? emulated_lanes[emulated_slot - distance] : 0xdeadbeefu;
}

uint subgroupShuffle(uint x, uint lane)
{
    emulated_publish(x);
    return emulated_lanes[emulated_SubgroupID * emulated_SubgroupSize + lane];
}

uint subgroupInclusiveAdd(uint x)
{
    emulated_publish(x);
    for (uint distance = 1u; distance <= emulated_SubgroupInvocationID; ++distance)
        x += emulated_lanes[emulated_slot - distance];
    return x;
}
)";

void replace_subgroups(std::string& source)
{
    if (source.find("#define k_lanes 0") != std::string::npos ||
        replace_all(source, "#extension GL_KHR_shader_subgroup", "// ") == 0)
        return;
    replace_all(source, "gl_Subgroup", "emulated_Subgroup");
    replace_all(source, "gl_NumSubgroups", "emulated_NumSubgroups");
    source.insert(source.find('\n', source.find("local_size_x")), subgroup_emulation);
}
} // namespace

size_t replace_all(std::string& text, const std::string& from, const std::string& to)
{
    size_t replaced = 0;
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()), ++replaced)
        text.replace(at, from.size(), to);
    return replaced;
}

SourceEdit::SourceEdit(const std::function<void(std::string&)>& edit)
    : m_hook(
          [edit](GLuint shader, GLsizei count, const GLchar* const* pieces, const GLint* lengths)
          {
              std::string source;
              for (GLsizei i = 0; i < count; ++i)
                  source += lengths == nullptr || lengths[i] < 0
                                ? std::string(pieces[i])
                                : std::string(pieces[i], static_cast<size_t>(lengths[i]));
              edit(source);
              const char* text = source.c_str();
              glShaderSource(shader, 1, &text, nullptr);
          })
{
}

void replace_in_all_shaders(const std::string& from, const std::string& to)
{
    static const SourceEdit edit([=](std::string& source) { replace_all(source, from, to); });
}

void emulate_subgroups()
{
    static const SourceEdit emulation(replace_subgroups);
}
} // namespace test
