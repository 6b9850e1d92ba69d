// Jobs that the workgroups share out, and whose results they all need next.
//
// Where they may wait, that can be in the same dispatch. They then claim jobs by ticket, so that none waits for a
// workgroup that has not started. A `queue` is a word of `state` that starts at zero.

#pragma view state
#pragma constant k_waits

#include "workgroup/collectives.glsl"

// A ticket takes a while to arrive, so it is asked for early. `turn` counts the workgroup's earlier tickets.
uint request_job(uint queue, uint turn)
{
#if k_waits
    uint ticket = 0u;
    if (thread == 0u)
        ticket = atomicAdd(state_at(queue), 1u);
    return ticket;
#else
    return workgroup + turn * u_groups;
#endif
}

shared uint s_job;

// Acts as a sync().
uint receive_job(uint ticket)
{
    sync();
    if (thread == 0u)
        s_job = ticket;
    sync();
    return s_job;
}
