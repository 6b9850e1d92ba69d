// Numbers workgroups in the order in which they get here. The counter is word 0 of `state`; it is zero between
// dispatches, because the last of the `takers` resets it.

#pragma view state

shared uint s_ticket;

uint take_ticket(uint takers)
{
    if (gl_LocalInvocationIndex == 0u)
    {
        uint ticket = atomicAdd(state_at(0u), 1u);
        if (ticket == takers - 1u)
            atomicExchange(state_at(0u), 0u);
        s_ticket = ticket;
    }
    sync();
    return s_ticket;
}
