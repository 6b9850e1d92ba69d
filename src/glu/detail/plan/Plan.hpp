#pragma once

#include "../program/Dispatch.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A rehearsal plans only for counts of five significant bits, which are so far apart near this one. A plan must need
// no other programs and no more scratch than that for the next of them.
constexpr uint32_t rehearsal_step(uint32_t count)
{
    return greater(power_of_two_within(count - 1) / 16, 1);
}

// The dispatches and the memory of one call. All is planned before anything runs, so a call that cannot compile or
// allocate has touched nothing.
class Plan
{
public:
    Plan(const Device& target, std::vector<Dispatch>& list) : device(target), tuning(target.tuning), dispatches(list) {}

    // Forgets what was planned before.
    void begin(bool is_for_any_count)
    {
        dispatches.clear();
        for_any_count = is_for_any_count;
        scratch_bytes = 0;
        state_bytes = empty_view_bytes;
    }

    // The reference lasts until the next add().
    Dispatch& add(const Shader& kernel, uint32_t threads, uint32_t groups)
    {
        return dispatches.emplace_back(device, kernel, threads, groups);
    }

    // Memory with no particular contents.
    Operand scratch(uint32_t count, uint32_t words = 1)
    {
        const Operand operand = Operand::dense({Storage::Scratch, 0, scratch_bytes}, count, words);
        scratch_bytes = round_up(operand.end(), greater<uint64_t>(device.offset_alignment, 256));
        return operand;
    }

    // Memory that lasts from call to call. It starts as zeros, and kernels leave each word zero or under an epoch.
    Operand state(uint32_t count, uint32_t words = 1)
    {
        state_bytes = greater(state_bytes, uint64_t{4} * count * words);
        return Operand::dense({Storage::State, 0, 0}, count, words);
    }

    // Calls `add_steps()` if it `runs`. If not, a plan for any count still names its programs.
    template <typename AddSteps>
    void add_if(bool runs, const AddSteps& add_steps)
    {
        const size_t first = dispatches.size();
        const uint64_t scratch_before = scratch_bytes;
        const uint64_t state_before = state_bytes;
        if (runs || for_any_count)
            add_steps();
        if (runs)
            return;
        for (size_t i = first; i < dispatches.size(); ++i)
            dispatches[i].groups = 0;
        scratch_bytes = scratch_before;
        state_bytes = state_before;
    }

    const Device& device;
    const Tuning& tuning;
    std::vector<Dispatch>& dispatches;

    // Asks for a plan whose programs are the same at every count. It runs where the best plan's are not compiled, and
    // must give the same bits. A dispatch of 0 workgroups names a program that only other counts need: see add_if().
    bool for_any_count = false;

    uint64_t scratch_bytes = 0;
    uint64_t state_bytes = empty_view_bytes;
};

} // namespace detail
GLU_COMPUTE_END
