// A driver may forgive a read outside a bound range, and no result shows it. So here every access is checked.
#include "harness/designs.hpp"
#include "harness/sources.hpp"

namespace test
{
namespace
{
const char* const range_check = R"(
layout(binding = 0) uniform atomic_uint test_strays;
uint test_checked(int length, uint index)
{
    if (index >= uint(length))
        atomicCounterIncrement(test_strays);
    return index;
}
)";

/// Wraps the index of each NAME_units[...] in view.glsl's macros.
void check_every_access(std::string& source)
{
    const std::string access = "_units[";
    for (size_t at = source.find(access); at != std::string::npos; at = source.find(access, at + 1))
    {
        const size_t name = source.rfind(' ', at) + 1;
        const size_t index = at + access.size();
        if (source[index] == ']')
            continue;
        source.insert(source.find(']', index), ")");
        source.insert(index, "test_checked(" + source.substr(name, index - 1 - name) + ".length(), ");
    }
    source.insert(source.find('\n', source.find("local_size_x")), range_check);
}
} // namespace

TEST("sort: no design reads or writes outside its views")
{
    const OwnPool from_source;
    const SourceEdit checked(check_every_access);
    const ShaderStorageBuffer strays(Words{0});
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, strays.handle());
    for (const Design design : all_designs)
    {
        CAPTURE(design);
        use_next_mode();
        ForcedSort sort(design, DataType_Uint, DataType_Vec2);
        for (const size_t count : {sort.count(), size_t{33}})
            sort.pairs(count);
        CHECK(strays.get_data<uint32_t>() == Words{0});
    }
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, 0);
}
} // namespace test
