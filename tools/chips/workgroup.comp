// Makes each kind of call in dist/workgroup.glsl, which check.sh puts before this.

layout(local_size_x = GLU_WORKGROUP_THREADS) in;
GLU_CHECK_WORKGROUP_THREADS;

layout(std430, binding = 0) buffer Items { vec4 items[]; };

vec2 compose(vec2 f, vec2 g) { return vec2(g.x * f.x, g.x * f.y + g.y); }
GLU_DEFINE_SCAN(affine, vec2, compose, vec2(1.0, 0.0))

void main()
{
    vec4 item = items[gl_GlobalInvocationID.x];
    item.xyz -= glu_reduce_min(item.xyz);
    vec2 composed;
    item.zw = glu_scan_affine(item.zw, composed);

    uint keys[4], values[4], total;
    uint place = glu_scan_add(uint(item.x > composed.x), total);
    for (int k = 0; k < 4; ++k)
    {
        keys[k] = glu_sort_key(item[k]);
        values[k] = place + total * uint(k);
    }
    glu_sort(keys, values);
    for (int k = 0; k < 4; ++k)
        item[k] = glu_float_of_key(keys[k]) * float(values[k]);
    items[gl_GlobalInvocationID.x] = item;
}
