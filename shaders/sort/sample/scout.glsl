// A large sort pushes its own code out of the L2 cache. All workgroups run in step, so all would then wait for memory
// at each new stretch of code. A scout is a workgroup with next to no keys, which runs ahead and fetches the code.
//
// The split's grid has one workgroup more than fits at once. Workgroup 0 splits an empty tile while the workers draw
// the sample, and the last worker starts when it exits. Branching over each step's items gains as much as running them.
//
// The finish has no code for this. The split makes bucket 0 tiny, so workgroup 0 runs ahead on its first bucket.

#pragma constant k_scouts // 0 or 1.

#define is_scout (k_scouts != 0 && workgroup == 0u)
#define worker (workgroup - k_scouts)
#define workers (u_groups - k_scouts)

// The share of a usual bucket that bucket 0 lacks. It keeps a few keys, as an empty bucket would skip the sort's code.
const float HEAD_START = k_scouts * 0.97;
