#ifndef GLU_WORKGROUP_SUBGROUPS
#if defined(GL_KHR_shader_subgroup_ballot) && defined(GL_KHR_shader_subgroup_shuffle) && \
    defined(GL_KHR_shader_subgroup_shuffle_relative)
#define GLU_WORKGROUP_SUBGROUPS 1
#else
#define GLU_WORKGROUP_SUBGROUPS 0
#endif
#endif

#if GLU_WORKGROUP_SUBGROUPS
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif
#ifdef GL_EXT_shader_integer_mix
#extension GL_EXT_shader_integer_mix : enable
#endif

// Only NVIDIA's own driver has this extension. There every subgroup but the last is known to have 32 lanes.
#ifdef GL_NV_shader_thread_group
#define GLU_FULL_LANES 32u
#endif

#define GLU_THREADS uint(GLU_WORKGROUP_THREADS)
#define GLU_THREAD gl_LocalInvocationIndex

// The preprocessor cannot see the local sizes, so an array of negative length replaces an #error.
#define GLU_CHECK_WORKGROUP_THREADS \
    void glu_check_threads(bool matches_local_sizes[ \
        gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z == GLU_THREADS ? 1 : -1])

// One spare cell after every 32, so that threads that each walk their own run hit different banks.
#define GLU_PADDED(index) ((index) + (index) / 32u)

// A barrier after which threads see each other's writes to shared memory. GLSL 4.60 and NVIDIA's driver need no fence
// for that, and a fence would also wait for loads in flight.
void glu_sync()
{
#if __VERSION__ < 460 && !defined(GL_NV_shader_thread_group)
    memoryBarrierShared();
#endif
    barrier();
}
