// The look of the demo: a trefoil knot of billowing smoke, which sheds veils and shades itself from the sun.
#pragma once

#include <string>

namespace particles::shaders
{
/// The preamble of glu's mapping, and of every shader here.
inline const std::string camera = R"(
layout(std140, binding = 0) uniform Uniforms
{
    float yaw, pitch, camera_distance, seconds;
    vec2 screen;
    uint count; // of smoke
    float step_seconds;
};

const float focal_length = 2.6;
const float near_plane = 0.5;

vec2 rotate(vec2 v, float angle)
{
    return cos(angle) * v + sin(angle) * vec2(-v.y, v.x);
}

// x and y in clip space, and the depth.
vec3 project(vec3 position)
{
    position.xz = rotate(position.xz, yaw);
    position.yz = rotate(position.yz, pitch);
    return vec3(position.xy * focal_length * vec2(screen.y / screen.x, 1.0), camera_distance - position.z);
}

// 0 outside the view.
float depth_in_view(vec3 position)
{
    vec3 clip = project(position);
    return clip.z > near_plane && all(lessThan(abs(clip.xy), vec2(clip.z))) ? clip.z : 0.0;
}
)";

/// The embers follow the smoke, in the same buffer.
inline const std::string ember_count = "layout(std430, binding = 1) readonly buffer EmberCount { uint embers; };";

inline const std::string common = "#version 430\n" + camera + R"(
const float tau = 6.2831853;
const vec3 to_sun = normalize(vec3(-0.55, 0.75, 0.4));

// The shadow map holds the height towards the sun of the highest smoke, in these steps.
const float height_steps = 4096.0;

// x and y across the shadow map from 0 to 1, and the height.
vec3 seen_from_sun(vec3 position)
{
    vec3 across = normalize(cross(to_sun, vec3(0, 0, 1)));
    vec2 on_map = vec2(dot(position, across), dot(position, cross(to_sun, across))) / 11.0 + 0.5;
    return vec3(on_map, dot(position, to_sun) + 8.0);
}
)";

// The smoke's place is a function of its index and the time. Embers are born, drift and die.
inline const std::string move = ember_count + R"(
layout(local_size_x = 256) in;

struct Particle
{
    vec3 position;
    float radius;
    uint ambient_and_opacity;
    uint sunlit;
    float life; // seconds
};

layout(std430, binding = 0) buffer Particles { Particle particles[]; };
layout(std430, binding = 2) writeonly buffer Newborn { Particle newborn[]; };
layout(r32ui, binding = 0) uniform uimage2D shadow_map;

const uint billows = 360u;

uint hash(uint x)
{
    x = (x ^ x >> 16u) * 0x7feb352du;
    x = (x ^ x >> 15u) * 0x846ca68bu;
    return x ^ x >> 16u;
}

vec4 random(uint seed)
{
    uint first = hash(seed + 0x9e3779b9u);
    uint second = hash(first);
    return vec4(unpackUnorm2x16(first), unpackUnorm2x16(second));
}

vec3 direction(vec2 chance)
{
    float z = 2.0 * chance.x - 1.0;
    return vec3(rotate(vec2(sqrt(1.0 - z * z), 0.0), tau * chance.y), z);
}

vec3 knot(float along)
{
    float angle = tau * along;
    vec2 round_about = rotate(vec2(2.9 + 1.25 * cos(3.0 * angle), 0.0), 2.0 * angle);
    return vec3(round_about * vec2(1.1, 0.68), 1.35 * sin(3.0 * angle));
}

vec3 ink(float along)
{
    const vec3 inks[6] = vec3[](vec3(1.0, 0.42, 0.05), vec3(1.0, 0.1, 0.04), vec3(0.75, 0.03, 0.3),
                                vec3(0.14, 0.08, 0.85), vec3(0.01, 0.48, 0.85), vec3(0.9, 0.8, 0.68));
    float place = 6.0 * fract(along);
    return mix(inks[int(place) % 6], inks[(int(place) + 1) % 6], smoothstep(0.0, 1.0, fract(place)));
}

// Each component depends only on the other two, so the wind has no divergence and veils curl rather than clump.
vec3 wind(vec3 p)
{
    float t = 0.25 * seconds;
    return sin(1.3 * p.yzx + t) + cos(1.7 * p.zxy - t) + 0.75 * sin(3.9 * p.yzx + 2.0 * cos(3.1 * p.zxy + t));
}

// Outward, along and around the knot, for a point that has rolled about it by `angle`.
mat3 frame_at(float along, float angle)
{
    vec3 tangent = normalize(knot(along + 0.002) - knot(along));
    vec3 side = normalize(cross(tangent, vec3(0, 0, 1)));
    vec3 outward = cos(angle) * side + sin(angle) * cross(tangent, side);
    return mat3(outward, tangent, cross(outward, tangent));
}

struct Smoke
{
    vec3 position;
    vec3 ambient;
    vec3 sunlit;
    float opacity;
};

// Billows flow along the knot and roll about it. Smaller puffs grow on each, and smaller ones on those.
Smoke billow(uint family, vec4 own)
{
    uint puff = family % billows;
    vec4 chance = random(puff);
    float along = (float(puff) + chance.x) / float(billows) + 0.006 * seconds;
    mat3 frame = frame_at(along, 2.4 * float(puff) + 0.35 * seconds);
    float girth = 1.0 + 0.16 * sin(5.0 * tau * along + 1.0);
    float size = girth * (0.17 + 0.17 * chance.y * chance.y);
    vec3 position = knot(along) + girth * (0.06 + 0.22 * chance.z) * frame[0];
    vec3 color = ink(along + 0.03 * (chance.w - 0.5));

    vec3 normal = frame[0];
    vec3 facing = frame[0];
    float openness = 1.0; // the deeper a particle lies in the folds, the less sky it sees
    for (uint level = 0u; level < 3u; level++)
    {
        family = hash(family);
        puff = hash(puff + 1u) + family % (level == 0u ? 22u : 14u);
        chance = level < 2u ? random(puff) : own;
        vec3 next = normalize(frame * direction(chance.xy) + 0.4 * facing);
        openness *= 0.72 + 0.28 * dot(next, facing);
        position += (level < 2u ? size : size * (0.9 + 0.3 * own.z)) * next;
        size *= 0.32 + 0.18 * chance.w;
        facing = next;
        normal += next / float(1u + level / 2u);
    }
    normal = normalize(normal);

    vec3 sky = mix(vec3(0.26, 0.07, 0.14), vec3(0.16, 0.22, 0.46), 0.5 + 0.5 * normal.y);
    float facing_sun = clamp(0.12 + 0.95 * dot(normal, to_sun), 0.0, 1.0);
    float shade = 0.4 + 0.6 * openness;
    return Smoke(position, color * sky * openness * shade, (color + 0.05 * facing_sun) * facing_sun * shade, 0.24);
}

// Veils leave the knot along a few lines that wind about it, and the wind folds them as they age.
Smoke veil(uint ordinal)
{
    // A low-discrepancy sequence, since random places would make the veils grainy.
    vec2 place = vec2(ordinal / 3u * uvec2(3242174889u, 2447445414u)) / 4294967296.0;
    float along = place.x;
    float line = float(ordinal % 3u);
    vec3 outward = frame_at(along, tau * (line / 3.0 + 4.0 * along) + 0.35 * seconds)[0];
    float age = fract(place.y + 0.1 * seconds);
    vec3 position = knot(along) + 0.45 * outward;
    for (int i = 0; i < 10; i++)
        position += age * (0.075 * wind(position) + 0.05 * outward);

    float streaks = 0.65 + 0.35 * sin(tau * 90.0 * along + 5.0 * sin(tau * 23.0 * along + line));
    vec3 color = mix(ink(along + 0.06 * age), vec3(1), 0.05);
    return Smoke(position, 0.4 * color, 0.6 * color, 0.03 * streaks * (1.0 - age) * (1.0 - age) * min(1.0, 10.0 * age));
}

// Square roots spend the 8 bits of a channel where the eye needs them.
uint pack_color(vec4 color)
{
    return packUnorm4x8(sqrt(color));
}

Particle new_ember(vec4 chance, float radius)
{
    return Particle(knot(chance.x) + 0.5 * direction(chance.yz), radius, 0u, 0u, 1.0 + 2.0 * chance.w);
}

void drift(inout Particle ember)
{
    ember.position += step_seconds * (0.25 * wind(ember.position) + vec3(0.0, 0.4, 0.0));
    ember.life -= step_seconds;
    ember.ambient_and_opacity = pack_color(vec4(1.0, 0.5, 0.1, clamp(0.3 * ember.life, 0.0, 1.0)));
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    // The fewer the particles, the larger each must be to cover the same cloud.
    float radius = 42.0 / sqrt(float(count));
    if (index < newborn.length())
        newborn[index] = new_ember(random(index ^ hash(floatBitsToUint(seconds))), 0.3 * radius);
    if (index - count < embers)
        drift(particles[index]);
    if (index >= count)
        return;

    Smoke smoke;
    if (gl_WorkGroupID.x % 3u == 0u) // by workgroup, so that its invocations take the same branch
    {
        smoke = veil(gl_WorkGroupID.x / 3u * gl_WorkGroupSize.x + gl_LocalInvocationID.x);
        radius *= 1.5;
    }
    else
    {
        smoke = billow(hash(~index), random(index));
        vec3 lit = seen_from_sun(smoke.position);
        imageAtomicMax(shadow_map, ivec2(lit.xy * vec2(imageSize(shadow_map))), uint(lit.z * height_steps));
    }

    particles[index] = Particle(smoke.position, radius, pack_color(vec4(smoke.ambient, smoke.opacity)),
                                pack_color(vec4(smoke.sunlit, 0)), 0.0);
}
)";

inline const std::string splat_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 ambient_and_opacity;
layout(location = 2) in vec3 sunlit;
layout(location = 3) in float radius;
layout(binding = 0) uniform usampler2D shadow_map;
flat out vec4 color;

// Sunlight fades with the depth of smoke above. Each particle looks at a slightly different spot, which softens edges.
float sunlight()
{
    vec3 lit = seen_from_sun(position);
    vec2 jitter = rotate(vec2(0.005 * fract(0.618034 * float(gl_VertexID % 4096)), 0.0), float(gl_VertexID % 701));
    vec4 smoke_above = vec4(textureGather(shadow_map, lit.xy + jitter)) / height_steps - lit.z;
    return dot(exp(-5.0 * max(smoke_above - 0.05, 0.0)), vec4(0.25));
}

void main()
{
    vec3 clip = project(position);
    gl_Position = vec4(clip.xy, 0.0, clip.z);

    // A point too small to cover a pixel is drawn larger and fainter, so that it does not flicker.
    float pixels = radius * focal_length * screen.y / clip.z;
    gl_PointSize = clamp(pixels, 2.0, 48.0);
    vec4 ambient = ambient_and_opacity * ambient_and_opacity;
    float opacity = ambient.a * min(1.0, pixels * pixels / 4.0) * smoothstep(near_plane, 3.0 * near_plane, clip.z);

    vec3 sun = vec3(3.0, 2.7, 2.3) * sunlit * sunlit;
    color = opacity * vec4(ambient.rgb + sun * (0.05 + sunlight()), 1.0);
}
)";

inline const std::string splat_fragment = R"(
flat in vec4 color;
out vec4 premultiplied;

void main()
{
    vec2 from_centre = 2.0 * gl_PointCoord - 1.0;
    premultiplied = color * max(0.0, 1.0 - dot(from_centre, from_centre));
}
)";

inline const std::string develop_vertex = R"(
void main()
{
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
)";

// Puts the smoke over a backdrop and maps its radiance to the display.
inline const std::string develop_fragment = R"(
layout(binding = 0) uniform sampler2D radiance;
out vec4 display;

void main()
{
    vec2 from_centre = gl_FragCoord.xy / screen - vec2(0.45, 0.6);
    float glow = exp(-5.0 * dot(from_centre, from_centre));
    vec3 backdrop = mix(vec3(0.0005, 0.0006, 0.0015), vec3(0.005, 0.007, 0.02), glow);
    vec4 smoke = texelFetch(radiance, ivec2(gl_FragCoord.xy), 0);
    vec3 light = smoke.rgb + (1.0 - smoke.a) * backdrop;
    display = vec4(pow(1.0 - exp(-1.3 * light), vec3(1.0 / 2.2)), 1.0);
}
)";
} // namespace particles::shaders
