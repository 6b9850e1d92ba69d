// The calls and helpers that programs written for loryruta/gl-radix-sort use.
#include "harness/checks.hpp"
#include "harness/hook.hpp"

#include <algorithm>
#include <numeric>

namespace test
{
namespace
{
Words random_words(size_t count)
{
    Words words(count);
    std::generate(words.begin(), words.end(), [] { return static_cast<uint32_t>(rng()()); });
    return words;
}
} // namespace

SHORT_TEST("gl-radix-sort: a reduce leaves its result in element 0")
{
    Reduce reduce(DataType_Uint, ReduceOperator_Sum);
    for (const int count : {1, 100, 70001})
    {
        Words data = random_words(static_cast<size_t>(count));
        const ShaderStorageBuffer buffer(data);
        run([&] { return reduce(buffer.handle(), count); });
        data[0] = std::accumulate(data.begin(), data.end(), 0u);
        CHECK(buffer.get_data<uint32_t>() == data);
    }
}

TEST("gl-radix-sort: a scan runs in place, on each partition alone")
{
    BlellochScan scan(DataType_Uint);
    for (const auto& shape : {std::pair{1024u, 1u}, {1000u, 1u}, {1024u, 7u}, {3u, 5000u}, {20001u, 3u}})
    {
        const unsigned count = shape.first;
        const unsigned partitions = shape.second;
        Words data = random_words(count * partitions + 1);
        const ShaderStorageBuffer buffer(data);
        run([&] { return partitions == 1 ? scan(buffer.handle(), count) : scan(buffer.handle(), count, partitions); });
        for (uint32_t* begin = data.data(); begin != &data.back(); begin += count)
            std::exclusive_scan(begin, begin + count, begin, 0u);
        CHECK(buffer.get_data<uint32_t>() == data);
    }
}

TEST("gl-radix-sort: each step sorts four more bits")
{
    const size_t count = 20001;
    RadixSort sort;
    run([&] { return sort.prepare_internal_buffers(count); });
    for (size_t steps = 0; steps <= 8; ++steps)
    {
        const Words input = random_words(count);
        const ShaderStorageBuffer keys(input);
        const ShaderStorageBuffer values(iota(count));
        CHECK(run([&] { return sort(keys.handle(), values.handle(), count, steps); }).buffer_allocations == 0);

        const size_t unused = steps == 0 ? 0 : 32 - 4 * steps;
        Words order = iota(count);
        std::stable_sort(order.begin(), order.end(),
                         [&](uint32_t a, uint32_t b) { return input[a] << unused < input[b] << unused; });
        CHECK(values.get_data<uint32_t>() == order);
    }
}

TEST("gl-radix-sort: ShaderStorageBuffer")
{
    const Words data = {1, 2, 3, 4};
    ShaderStorageBuffer buffer(data.data(), 16);
    CHECK(buffer.size() == 16);
    CHECK(buffer.get_data<uint32_t>() == data);

    buffer.resize(400, true);
    CHECK(buffer.size() == 400);
    CHECK(buffer.get_data<uint32_t>()[3] == 4);
    buffer.resize(8, true);
    CHECK(buffer.get_data<uint32_t>() == Words{1, 2});

    buffer.resize(12);
    buffer.clear(7);
    buffer.write_data(data.data(), 4);
    CHECK(buffer.get_data<uint32_t>() == Words{1, 7, 7});

    const GLuint handle = buffer.handle();
    ShaderStorageBuffer moved(std::move(buffer));
    buffer = ShaderStorageBuffer(1024);
    CHECK(moved.handle() == handle);
    CHECK(moved.get_data<uint32_t>() == Words{1, 7, 7});

    const auto binding = [](GLenum name)
    {
        GLint64 value = 0;
        glGetInteger64i_v(name, 2, &value);
        return value;
    };
    moved.bind(2);
    CHECK(binding(GL_SHADER_STORAGE_BUFFER_BINDING) == handle);
    buffer.bind(2, 64, 256);
    CHECK(binding(GL_SHADER_STORAGE_BUFFER_START) == 256);
    CHECK(binding(GL_SHADER_STORAGE_BUFFER_SIZE) == 64);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, 0);
}

TEST("gl-radix-sort: the timer returns all 64 bits of a query that spans the work")
{
    const GLuint64 five_seconds = 5'000'000'000;
    GLint running = 0;
    const Hook<glGetQueryObjectui64v> answer = [&](GLuint query, GLenum name, GLuint64* result)
    {
        glGetQueryObjectui64v(query, name, result);
        *result = query == static_cast<GLuint>(running) && name == GL_QUERY_RESULT ? five_seconds : 0;
    };
    CHECK(measure_gl_elapsed_time([&] { glGetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &running); }) == five_seconds);
    CHECK(glIsQuery(static_cast<GLuint>(running)) == GL_FALSE);
}

TEST("gl-radix-sort: the small helpers")
{
    int calls = 0;
    for (const DataType type : all_types)
    {
        const bool is_long = type == DataType_Uint64 || type == DataType_Int64;
        CHECK(std::string(to_glsl_type_str(type)) == (is_long ? "uvec2" : info(type).name));
        CHECK(size_of(type) == info(type).bytes);
    }

    GLU_CHECK_ARGUMENT(++calls == 1, "called %d times", calls);
    CHECK(calls == 1);
}
} // namespace test
