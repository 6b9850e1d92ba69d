// Jobs that the workgroups share out, and whose results they all need next.
//
// Where workgroups may wait for each other, they use the results in the same dispatch. They then claim jobs by ticket,
// so that none waits for a workgroup that has not started.

#pragma view state
#pragma constant k_waits

#include "workgroup/collectives.glsl"

// Adds to a word of `state` that counts from zero in each call, and returns the old count.
//
//     | 31 epoch 16 | 15 count 0 |
uint count_up(uint word, uint by)
{
    atomicMax(state_at(word), u_epoch << 16);
    return atomicAdd(state_at(word), by) & 0xffffu;
}

shared uint s_job;

// Asks for the next ticket of the word `queue`. Where workgroups may not wait, the job is simply `dealt`. Only the last
// warp waits for the ticket, so call this while that warp has little to do.
void request_job(uint queue, uint dealt)
{
    if (thread == k_threads - 1u)
        s_job = k_waits != 0 ? count_up(queue, 1u) : dealt;
}

// Acts as a sync().
uint receive_job()
{
    sync();
    uint job = opaque(s_job); // opaque() forces a real copy: see sync().
    sync();
    return job;
}
