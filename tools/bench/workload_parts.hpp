// What workloads are made of.
#pragma once

#include "workloads.hpp"

#include "glu.hpp"

#include <memory>

namespace bench
{
constexpr size_t word = sizeof(uint32_t);

template <typename T = uint32_t>
const T* as(const void* data)
{
    return static_cast<const T*>(data);
}

inline Operand generated(Role role, size_t words, Generator generator)
{
    return {role, words, [=](uint32_t* data, uint64_t seed) { generate_words(data, words, generator, seed); }};
}

inline Operand fixed_input(const std::vector<uint32_t>& words)
{
    return {Role::Input, words.size(), [=](uint32_t* data, uint64_t) { std::copy(words.begin(), words.end(), data); }};
}

inline Operand output(size_t words)
{
    return {Role::Output, words, {}};
}

/// Takes the bytes read and written per element. A count on the GPU becomes the last operand.
inline Workload over(const Layout& layout, size_t read, size_t written, std::vector<Operand> operands,
                     CubAlgorithm counterpart)
{
    Workload work;
    work.count = layout.count;
    work.input_bytes = layout.capacity * read;
    work.least_traffic = layout.count * (read + written);
    work.operands = std::move(operands);
    if (layout.count_on_gpu)
    {
        work.operands.push_back(fixed_input({static_cast<uint32_t>(layout.count)}));
    }
    else if (!layout.is_pitched)
    {
        work.cub_jobs = {{counterpart, layout.count}};
    }
    return work;
}

inline glu::View view(const Layout& layout, const BufferNames& buffers, size_t operand, size_t element_bytes = word)
{
    if (layout.is_pitched)
    {
        return {buffers[operand], Layout::width, layout.capacity / Layout::width, Layout::pitch * element_bytes};
    }
    const glu::View dense(buffers[operand], layout.capacity);
    return layout.count_on_gpu && operand == 0 ? dense.counted_by(glu::Location(buffers.back())) : dense;
}

inline glu::Config config_for(bool force_portable)
{
    glu::Config config;
    config.force_portable = force_portable;
    return config;
}

/// A `make_call` that constructs a Functor from `arguments` and hands it to `run`.
template <typename Functor, typename Run, typename... Arguments>
auto calling(Run run, Arguments... arguments)
{
    return [=](bool force_portable)
    {
        const auto functor = std::make_shared<Functor>(arguments..., config_for(force_portable));
        return GluCall{[=](const BufferNames& buffers) { return run(*functor, buffers); },
                       [=] { return functor->scratch_bytes(); }};
    };
}
} // namespace bench
