// Copies `in` to `out`, after the elements that `held` counts, and adds the new ones to that count.

#pragma view held
#pragma argument u_room // The capacity of `out`, in elements.

#include "copy/move.glsl"
#include "grid/ticket.glsl"

shared uint s_held;

void main()
{
    if (gl_LocalInvocationIndex == 0u)
        s_held = held_at(0u);
    sync();
    uint count = min(in_count, u_room - min(s_held, u_room));
    // A workgroup with no tile may start late enough to read the new count. That leaves less room, so it still has
    // none.
    uint movers = min(divide_up(count * PIECES, TILE), u_groups);
    if (workgroup >= movers)
        return;

    move(count, s_held);
    // The last workgroup to get here knows that all the others have read the old count.
    if (take_ticket(movers) == movers - 1u && gl_LocalInvocationIndex == 0u)
        held_at(0u) = s_held + count;
}
