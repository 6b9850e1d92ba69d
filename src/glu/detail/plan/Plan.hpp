#pragma once

#include "../program/Dispatch.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The bytes of a functor's two buffers.
struct Memory
{
    uint64_t scratch = 0;
    uint64_t state = empty_view_bytes;

    void cover(const Memory& other)
    {
        scratch = greater(scratch, other.scratch);
        state = greater(state, other.state);
    }
};

// The dispatches and the memory of one call. All is planned before anything runs, so a call that cannot compile or
// allocate has touched nothing.
class Plan
{
public:
    enum class Scope
    {
        ThisCall,
        // Every variant of the call's kind, and enough memory for this size and all smaller ones. It cannot run.
        WholeKind
    };

    Plan(const Device& target, std::vector<Dispatch>& list, Scope covered, RowAlignment row_alignment,
         uint32_t looping_functions)
        : device(target), tuning(target.tuning), dispatches(list), scope(covered), rows(row_alignment),
          m_looping_functions(looping_functions)
    {
        dispatches.clear();
    }

    // The reference lasts until the next add().
    Dispatch& add(const Shader& kernel, uint32_t threads, uint32_t groups)
    {
        Dispatch& dispatch = dispatches.emplace_back(device, kernel, threads, groups, rows);
        dispatch.variant = variant;
        return dispatch;
    }

    // Where loop iterations are capped (Device::caps_loops), the loops in the user's GLSL count too.
    [[nodiscard]] bool has_capped_user_loops() const { return device.caps_loops && m_looping_functions != 0; }

    // How many workgroups share `tiles`, where a thread loads `items` elements per tile. That is `wanted`, or more if a
    // thread would reach llvmpipe's cap on loop iterations. Each user function with a loop is allowed 1,000 iterations.
    [[nodiscard]] uint32_t groups_for(uint32_t tiles, uint32_t wanted, uint32_t items) const
    {
        const uint32_t most_items = m_looping_functions != 0 ? 48 / m_looping_functions : 512;
        return lesser(tiles, greater(wanted, device.caps_loops ? divide_up(tiles, greater(most_items / items, 1)) : 0));
    }

    // Memory with no particular contents.
    Operand scratch(uint32_t count, uint32_t words = 1)
    {
        const Operand operand = Operand::dense({Storage::Scratch, 0, memory.scratch}, count, words);
        memory.scratch = round_up(operand.end(), greater<uint64_t>(device.offset_alignment, 256));
        return operand;
    }

    // Memory that lasts from call to call, and starts as zeros: see state_map.hpp.
    Operand state(uint32_t first_word, uint32_t count, uint32_t words = 1)
    {
        const Operand operand = Operand::dense({Storage::State, 0, uint64_t{4} * first_word}, count, words);
        memory.state = greater(memory.state, operand.end());
        return operand;
    }

    const Device& device;
    const Tuning& tuning;
    std::vector<Dispatch>& dispatches;
    const Scope scope;
    const RowAlignment rows;
    Memory memory;
    const char* variant = ""; // The name of the variant that is being added.

private:
    uint32_t m_looping_functions;
};

// The ways to do one step, each for a range of some size: a count, a k, or the like. A planner lists them all, in
// rising order, and must choose its programs by a size in no other way:
//
//     Variants(plan, count)
//         .up_to(2048, "on chip", [&](uint32_t count) { ... })
//         .beyond("radix passes", [&](uint32_t count) { ... });
//
// A variant has the same programs at every size of its range, and needs no less memory as the count grows. So planning
// each variant once finds all programs of a kind, and a bound on its memory.
class Variants
{
public:
    Variants(Plan& plan, uint32_t size) : m_plan(plan), m_size(size), m_before(plan.memory) {}

    // The range begins where the last one ended, and may be empty.
    template <typename Add>
    Variants& up_to(uint32_t most, const char* name, const Add& add)
    {
        if (most < m_least)
            return *this;
        const auto least = static_cast<uint32_t>(std::exchange(m_least, uint64_t{most} + 1));
        if (m_plan.scope == Plan::Scope::ThisCall && (m_size < least || m_size > most))
            return *this;

        Memory bound = std::exchange(m_plan.memory, m_before);
        const char* outer = std::exchange(m_plan.variant, name);
        add(std::clamp(m_size, least, most));
        m_plan.variant = outer;
        if (least <= m_size)
            bound.cover(m_plan.memory);
        m_plan.memory = bound;
        return *this;
    }

    template <typename Add>
    void beyond(const char* name, const Add& add)
    {
        up_to(max_elements, name, add);
    }

    // For a size at which there is no work.
    Variants& nothing_up_to(uint32_t most)
    {
        return up_to(most, "nothing", [](uint32_t) {});
    }

private:
    Plan& m_plan;
    uint32_t m_size;
    Memory m_before;
    uint64_t m_least = 0;
};

} // namespace detail
GLU_COMPUTE_END
