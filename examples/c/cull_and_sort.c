// Culls particles and orders the survivors back to front, as for an indirect draw. Then checks that against qsort.
#include <epoxy/gl.h> // For this program's own buffers: glu needs no loader.

#include <GLFW/glfw3.h>
#include <glu_c.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CAPACITY 10000

typedef struct Particle
{
    float position[3];
    float depth;
} Particle;

typedef struct Frame
{
    glu_functor* cull;
    glu_functor* sort;
    GLuint particles, keys, elements, draw_command;
} Frame;

static const float near_plane = 0.25F;
static Particle particles[CAPACITY];

static void cull_and_sort(void* user_data)
{
    const Frame* frame = user_data;
    const glu_location alive = {.buffer = frame->draw_command};
    const glu_view depths = {
        .buffer = frame->particles, .count = CAPACITY, .offset = offsetof(Particle, depth), .stride = sizeof(Particle)};
    const glu_view keys = {.buffer = frame->keys, .count = CAPACITY};
    const glu_view live_keys = {.buffer = frame->keys, .count = CAPACITY, .counted_by = alive};
    const glu_view elements = {.buffer = frame->elements, .count = CAPACITY};

    glu_set_floats(frame->cull, "near_plane", &near_plane, 1);
    glu_compact(frame->cull, &depths, &keys, &alive);
    glu_compact_indices(frame->cull, &depths, &elements, &alive);
    glu_sort(frame->sort, &live_keys, &elements, &(glu_sort_options){.order = GLU_ORDER_DESCENDING});
}

static void log_error(glu_error error, const char* message, void* file)
{
    fprintf(file, "[render] error %d: %s\n", (int)error, message);
}

static bool open_context(void)
{
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(64, 64, "glu", NULL, NULL);
    glfwMakeContextCurrent(window);
    return window != NULL;
}

static GLuint make_buffer(size_t bytes, const void* data)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
    return buffer;
}

static void read_buffer(GLuint buffer, size_t bytes, void* data)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)bytes, data);
}

static int farther_first(const void* left, const void* right)
{
    const GLuint a = *(const GLuint*)left;
    const GLuint b = *(const GLuint*)right;
    if (particles[a].depth != particles[b].depth)
        return particles[a].depth > particles[b].depth ? -1 : 1;
    return (a > b) - (a < b);
}

static bool is_right(const Frame* frame)
{
    static GLuint expected[CAPACITY], actual[CAPACITY];
    GLuint visible = 0, drawn = 0;
    for (GLuint i = 0; i < CAPACITY; ++i)
        if (particles[i].depth > near_plane)
            expected[visible++] = i;
    qsort(expected, visible, sizeof(GLuint), farther_first);

    read_buffer(frame->draw_command, sizeof drawn, &drawn);
    read_buffer(frame->elements, sizeof actual, actual);
    printf("%u of %d particles are drawn\n", drawn, CAPACITY);
    return drawn == visible && memcmp(actual, expected, visible * sizeof(GLuint)) == 0 && glGetError() == GL_NO_ERROR;
}

int main(void)
{
    if (!open_context() || !glu_load_gl(glfwGetProcAddress))
    {
        fputs("No display, or no OpenGL 4.3\n", stderr);
        return EXIT_FAILURE;
    }
    for (int i = 0; i < CAPACITY; ++i)
        particles[i].depth = (float)(rand() % 1000) / 1000;

    const glu_config config = {.on_error = log_error, .user_data = stderr};
    Frame frame = {
        .cull = glu_compact_create(GLU_TYPE_FLOAT, "x > near_plane", "uniform float near_plane;", &config),
        .sort = glu_sort_create(GLU_TYPE_FLOAT, GLU_TYPE_UINT, &config),
        .particles = make_buffer(sizeof particles, particles),
        .keys = make_buffer(CAPACITY * sizeof(float), NULL),
        .elements = make_buffer(CAPACITY * sizeof(GLuint), NULL),
        .draw_command = make_buffer(5 * sizeof(GLuint), (GLuint[5]){0, 1}),
    };

    // While loading, this checks the frame's calls, and compiles and allocates all that they need.
    bool passed = glu_rehearse(cull_and_sort, &frame);
    if (passed)
    {
        cull_and_sort(&frame);
        passed = is_right(&frame);
    }
    puts(passed ? "Their order is qsort's" : "FAILED");

    glu_destroy(frame.cull);
    glu_destroy(frame.sort);
    glfwTerminate();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
