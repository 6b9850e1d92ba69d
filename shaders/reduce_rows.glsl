// Reduces equal segments of moderate size, each by a team of u_team threads: one thread for tiny ones, up to the whole
// workgroup.

#include "collectives.glsl"
#include "fold.glsl"

void main()
{
    uint count = in_count;
    uint member = thread % u_team;
    uint segment = u_group * (THREADS / u_team) + thread / u_team;
    uint begin = min(min(segment, u_segments) * u_segment_size, count);
    Sum share = fold_share(begin, min(begin + u_segment_size, count), member, u_team);

    share = make_sum(value_of(share), uint(member == 0u));
    Sum total;
    Sum sum = join(workgroup_scan(share, total), share);
    if (member == u_team - 1u && segment < u_segments)
        out_store(segment, value_of(sum));
}
