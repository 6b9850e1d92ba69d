// A large sort pushes its own code out of the L2 cache. All workgroups run in step, so all would then wait for memory
// at each new stretch of code. A scout is a workgroup with next to no keys, which runs ahead and fetches the code.
//
// In the split, workgroup 0 is an extra one. It splits an empty tile while the workers draw the sample, and the last
// worker then starts in its place. In the finish, bucket 0 is nearly empty.

#pragma constant k_scouts // 0 or 1.

#define is_scout (k_scouts != 0 && workgroup == 0u)
#define worker (workgroup - k_scouts)
#define workers (u_groups - k_scouts)

// The share of a bucket that the first bucket lacks.
const float HEAD_START = k_scouts * 0.97;
