// Reduces equal segments of moderate size, each by a team of u_team threads: one thread for tiny ones, up to the whole
// workgroup.

#pragma count in
#pragma view out
#pragma argument u_team u_segments u_segment_size

#include "workgroup/collectives.glsl"
#include "reduce/thread_share.glsl"

void main()
{
    uint count = in_count;
    uint member = thread % u_team;
    uint segment = workgroup * (k_threads / u_team) + thread / u_team;
    uint begin = min(min(segment, u_segments) * u_segment_size, count);
    Sum share = thread_share(begin, min(begin + u_segment_size, count), member, u_team);

    // Each team's first tally restarts the scan, so its last thread gets the team's own sum.
    share = make_sum(value_of(share), uint(member == 0u));
    Sum total;
    Sum sum = join(workgroup_scan(share, total), share);
    if (member == u_team - 1u && segment < u_segments)
        out_store(segment, value_of(sum));
}
