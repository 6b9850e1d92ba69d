#pragma once

#include "RadixSelect.hpp"
#include "embedded/top_k/list_all.comp.hpp"
#include "embedded/top_k/rank_list.comp.hpp"
#include "embedded/top_k/take_first.comp.hpp"
#include "embedded/top_k/top_few.comp.hpp"
#include "embedded/top_k/top_one.comp.hpp"
#include "sort/sort.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The first k of each segment of the keys, or of all of them.
struct TopJob : OrderedKeys
{
    Operand out{};
    std::optional<Segmentation> segments{};

    [[nodiscard]] static Segmentation whole(const Operand& of) { return {1, greater(of.count, 1), std::nullopt}; }

    // A sort of `room` ordinals with their keys' indices, in scratch.
    [[nodiscard]] SortJob list(Plan& plan, uint32_t room) const
    {
        const DataType type = key_words() == 1 ? DataType_Uint : DataType_Uint64;
        return {{plan.scratch(room, key_words()), type}, plan.scratch(room)};
    }

    void add_take_first(Plan& plan, const Operand& indices, const Segmentation& cut, uint32_t k) const
    {
        add_for_each(plan, shaders::take_first, cut.count * k)
            .source("in", indices)
            .count("in", indices)
            .view("out", out, Writes)
            .argument("u_k", k)
            .segments(cut);
    }
};

inline void plan_top_one(Plan& plan, const TopJob& job)
{
    Dispatch& dispatch = add_ticket(plan, add_stream(plan, shaders::top_one, job, plan.tuning.reduce));
    SumType::of_tally()
        .describe(dispatch)
        .view("winners", plan.scratch(dispatch.groups, job.key_words() + 1), Writes | Coherent)
        .view("out", job.out, Writes);
}

// See top_few.comp.
class TopFew
{
public:
    TopFew(Plan& plan, const TopJob& job, uint32_t k)
        : m_plan(plan), m_job(job), m_k(k), m_segments(job.segments.value_or(TopJob::whole(job.keys))),
          m_threads(greater(2U << log2_up(k), plan.tuning.top_few.least_threads)),
          m_chunks(Chunks::of(plan, job.keys, plan.tuning.top_few.rows).within(lesser(m_threads / 2, 32))),
          m_longest(m_segments.offsets ? job.keys.count : m_segments.size)
    {
        // This window balances the two dispatches, but is widened if its winners would take too much scratch.
        const double count = job.keys.count;
        const double least = keys_per_summary(job.keys, job.key_words() + 1) * k;
        const double window = greater(2 * std::sqrt(count * k), least);
        m_window = round_up(static_cast<uint32_t>(window) + 1, m_threads * m_chunks.items());
        m_windows = m_longest > 2 * m_window ? divide_up(job.keys.count, m_window) : 0;
        m_most_winners = static_cast<uint32_t>(count * k / window) + k;
    }

    // Whether a workgroup could reach the cap on its loops.
    [[nodiscard]] bool is_too_long() const
    {
        constexpr uint32_t most_under_cap = 1U << 17;
        const uint32_t longest_read = lesser(m_longest, 2 * m_window + m_windows * m_k);
        return m_plan.device.caps_loops && (longest_read > most_under_cap || m_plan.has_capped_user_loops());
    }

    void add() const
    {
        const Operand winners = m_plan.scratch(m_most_winners, m_job.key_words() + 1);
        for (const bool takes_window : {true, false})
            m_job.describe_keys(m_plan.add(shaders::top_few, m_threads, takes_window ? m_windows : m_segments.count))
                .chunks(m_chunks.size, m_chunks.rows)
                .source("in", m_job.keys, Chunked)
                .view("winners", winners, Writes)
                .view("out", m_job.out, Writes)
                .argument("u_k", m_k)
                .argument("u_window", m_window)
                .argument("u_takes_window", takes_window)
                .argument("u_windows", takes_window ? 0 : m_windows)
                .segments(m_segments);
    }

private:
    Plan& m_plan;
    const TopJob& m_job;
    uint32_t m_k;
    Segmentation m_segments;
    uint32_t m_threads;
    Chunks m_chunks;
    uint32_t m_longest;
    uint32_t m_window;
    uint32_t m_windows;
    uint32_t m_most_winners;
};

// Selects a list of the first k keys and a few more. With room to spare, the select seldom needs a second pass.
inline SortJob plan_list(Plan& plan, const TopJob& job, uint32_t k, uint32_t room, bool any_order)
{
    SortJob list = job.list(plan, lesser(room, job.keys.count));
    RadixSelect select(plan, job);
    select.add_list(k, list.keys, *list.values, any_order);
    list.keys.counter = list.values->counter = select.listed().start;
    return list;
}

inline void plan_top_by_rank(Plan& plan, const TopJob& job, uint32_t k)
{
    const RankListTuning& tuning = plan.tuning.rank_list;
    const SortJob list = plan_list(plan, job, k, tuning.room, true);
    list.describe_keys(plan.add(shaders::rank_list, tuning.threads, tuning.room / tuning.ranked))
        .source("in", list.keys)
        .view("indices", *list.values)
        .view("out", job.out, Writes)
        .constant("k_room", tuning.room)
        .constant("k_ranked", tuning.ranked)
        .argument("u_k", k);
}

inline void plan_top_by_sort(Plan& plan, const TopJob& job, uint32_t k)
{
    const SortJob list = plan_list(plan, job, k, k + k / 8 + plan.tuning.rank_list.room / 2, false);
    plan_sort(plan, list);
    job.add_take_first(plan, *list.values, TopJob::whole(*list.values), k);
}

inline void plan_top_by_segmented_sort(Plan& plan, const TopJob& job, uint32_t k)
{
    SortJob list = job.list(plan, job.keys.count);
    job.describe_keys(add_for_each(plan, shaders::list_all, job.keys.count))
        .source("in", job.keys)
        .view("ordinals", list.keys, Writes)
        .view("indices", *list.values, Writes);

    list.keys.counter = list.values->counter = job.keys.counter;
    list.segments = job.segments;
    plan_sort(plan, list);
    if (job.keys.is_filtered())
    {
        // Only the indices of dropped keys have the top bit, so this moves them to the end.
        SortJob dropped_last{{*list.values, DataType_Uint, false, 31}};
        dropped_last.segments = list.segments;
        plan_sort(plan, dropped_last);
    }
    job.add_take_first(plan, *list.values, *job.segments, k);
}

inline void plan_top_k(Plan& plan, const TopJob& job, uint32_t k_asked)
{
    using Design = void (*)(Plan&, const TopJob&, uint32_t);
    const auto by = [&](Design design) { return [&, design](uint32_t k) { design(plan, job, k); }; };
    const auto few_or = [&](Design fallback)
    {
        return [&, fallback](uint32_t k)
        {
            const TopFew few(plan, job, k);
            Variants(plan, few.is_too_long())
                .up_to(0, "top few", [&](uint32_t) { few.add(); })
                .beyond("too long for top few", [&](uint32_t) { fallback(plan, job, k); });
        };
    };

    const TopFewTuning& few = plan.tuning.top_few;
    if (job.segments)
        Variants(plan, k_asked)
            .nothing_up_to(0)
            .up_to(few.least_threads / 2, "very few", few_or(plan_top_by_segmented_sort))
            .up_to(few.least_threads, "few", few_or(plan_top_by_segmented_sort))
            .beyond("segmented sort", by(plan_top_by_segmented_sort));
    else
        Variants(plan, k_asked)
            .nothing_up_to(0)
            .up_to(1, "top one", [&](uint32_t) { plan_top_one(plan, job); })
            .up_to(few.most_k_of_whole, "few", few_or(plan_top_by_rank))
            .up_to(plan.tuning.rank_list.room / 2, "select and rank", by(plan_top_by_rank))
            .beyond("select and sort", by(plan_top_by_sort));
}

} // namespace detail
GLU_COMPUTE_END
