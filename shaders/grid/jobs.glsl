// Jobs that the workgroups share out, and whose results they all need next.
//
// Where they may wait, that can be in the same dispatch. They then claim jobs as they come, so that none waits for a
// workgroup that has not started. `counters` is the first of two words of `state`, which must be zero.

#pragma view state
#pragma constant k_waits

#include "workgroup/collectives.glsl"

#if k_waits

// The second word:    | 31 jobs with news 16 | 15 jobs that have ended 0 |
const uint NEWS = 0x10000u;

shared uint s_job;
shared bool s_news;

// The workgroup's next job. A sync() must come between two calls.
uint take_job(uint counters, uint turn)
{
    if (thread == 0u)
        s_job = atomicAdd(state_at(counters), 1u);
    sync();
    return s_job;
}

// Follows a sync(). Before that, threads that wrote results need a memoryBarrierBuffer(), which the others are spared.
void end_job(uint counters, bool has_news)
{
    if (thread == 0u)
        atomicAdd(state_at(counters + 1u), 1u + NEWS * uint(has_news));
}

// Returns whether any had news. Their results must lie in a coherent view.
bool await_jobs(uint counters, uint jobs)
{
    if (thread == 0u)
    {
        uint ended;
        do
            ended = atomicOr(state_at(counters + 1u), 0u);
        while (ended % NEWS < jobs);
        s_news = ended >= NEWS;
        memoryBarrierBuffer();
    }
    sync();
    return s_news;
}

#else

uint take_job(uint counters, uint turn)
{
    return workgroup + turn * u_groups;
}

void end_job(uint counters, bool has_news) {}

#endif
