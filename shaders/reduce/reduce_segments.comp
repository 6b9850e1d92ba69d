// Reduces equal segments of moderate size, each by u_sharers threads: one thread for tiny ones, up to the whole
// workgroup.

#pragma count in
#pragma view out
#pragma argument u_sharers u_segments u_segment_size

#include "workgroup/collectives.glsl"
#include "reduce/thread_share.glsl"

void main()
{
    uint count = in_count;
    uint member = thread % u_sharers;
    uint segment = workgroup * (k_threads / u_sharers) + thread / u_sharers;
    uint begin = min(min(segment, u_segments) * u_segment_size, count);
    Sum share = thread_share(begin, min(begin + u_segment_size, count), member, u_sharers);

    // A tally in each segment's first thread restarts the scan, so the segment's last thread gets the segment's sum.
    share = make_sum(value_of(share), uint(member == 0u));
    Sum total;
    Sum sum = join(workgroup_scan(share, total), share);
    if (member == u_sharers - 1u && segment < u_segments)
        out_store(segment, value_of(sum));
}
