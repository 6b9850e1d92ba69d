// The generator turns the sort's loops over a thread's items into UNROLLED(count, body): see tools/unroll.py. NVIDIA's
// compiler takes twice as long over a kernel if it has to unroll them itself.

#ifdef GL_NV_shader_thread_group
#define TIMES_1(body) body(0)
#define TIMES_2(body) TIMES_1(body) body(1)
#define TIMES_3(body) TIMES_2(body) body(2)
#define TIMES_4(body) TIMES_3(body) body(3)
#define TIMES_5(body) TIMES_4(body) body(4)
#define TIMES_6(body) TIMES_5(body) body(5)
#define TIMES_7(body) TIMES_6(body) body(6)
#define TIMES_8(body) TIMES_7(body) body(7)
#define TIMES_9(body) TIMES_8(body) body(8)
#define TIMES_10(body) TIMES_9(body) body(9)
#define TIMES_11(body) TIMES_10(body) body(10)
#define TIMES_12(body) TIMES_11(body) body(11)
#define TIMES_13(body) TIMES_12(body) body(12)
#define TIMES_14(body) TIMES_13(body) body(13)
#define TIMES_15(body) TIMES_14(body) body(14)
#define TIMES_16(body) TIMES_15(body) body(15)
#define UNROLLED(count, body) { PASTE(TIMES_, count)(body) }
#else
#define UNROLLED(count, body) for (int glu_n = 0; glu_n < count; ++glu_n) body(glu_n)
#endif
