// Defines glu_scan_lanes_NAME(), an inclusive scan across `lanes` neighbours in a subgroup (Kogge and Stone).
// `lane` counts from the first of them, and `shuffle_up` is subgroupShuffleUp for a T.

#define GLU_DEFINE_LANE_SCAN(name, T, join, shuffle_up) \
    T glu_scan_lanes_##name(T x, uint lane, uint lanes) \
    { \
        for (int step = 0; step <= findMSB(lanes - 1u); ++step) \
        { \
            T joined = join(shuffle_up(x, 1u << step), x); \
            x = lane >= (1u << step) ? joined : x; \
        } \
        return x; \
    }
