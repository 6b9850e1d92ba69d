"""A context, buffers and textures, through each of the two GL bindings."""

import os

import moderngl
import numpy as np

import glu_compute as glu

os.environ["PYOPENGL_PLATFORM"] = "egl"
os.environ["EGL_PLATFORM"] = "surfaceless"
from OpenGL import EGL, GL


class Array:
    """A buffer that holds a NumPy array, with a view of its rows and the location of its first."""

    def __init__(self, binding, data):
        self.binding, self.data = binding, np.ascontiguousarray(data)
        self.buffer = binding.make_buffer(self.data.tobytes())
        self.view = glu.View(self.buffer, len(data))
        self.location = glu.Location(self.buffer)

    def read(self):
        content = self.binding.read_buffer(self.buffer, self.data.nbytes)
        return np.frombuffer(content, self.data.dtype).reshape(self.data.shape)


class Binding:
    def array(self, data):
        return Array(self, data)

    def zeros(self, shape, dtype=np.uint32):
        return Array(self, np.zeros(shape, dtype))


class ModernGL(Binding):
    """Buffers and textures are objects."""

    def __init__(self, uses_glx=False):
        backend = {} if uses_glx else {"backend": "egl"}
        self.context = moderngl.create_context(require=430, standalone=True, **backend)

    def make_buffer(self, content):
        return self.context.buffer(content)

    def read_buffer(self, buffer, size):
        return buffer.read(size)

    def make_texture(self, texels):
        make = self.context.texture if texels.ndim == 2 else self.context.texture3d
        return make(texels.shape[::-1], 1, texels.tobytes(), dtype="f4")

    def read_3d_texture(self, texture):
        return np.frombuffer(texture.read(), np.float32)

    def has_error(self):
        return self.context.error != "GL_NO_ERROR"

    def close(self):
        # Releasing a context leaves it current.
        self.context.__exit__(None, None, None)
        self.context.release()


class PyOpenGL(Binding):
    """Buffers and textures are names, which come as NumPy's integers."""

    def __init__(self):
        self.display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
        EGL.eglInitialize(self.display, None, None)
        EGL.eglBindAPI(EGL.EGL_OPENGL_API)
        version = [EGL.EGL_CONTEXT_MAJOR_VERSION, 4, EGL.EGL_CONTEXT_MINOR_VERSION, 3, EGL.EGL_NONE]
        self.context = EGL.eglCreateContext(self.display, EGL.EGLConfig(), EGL.EGL_NO_CONTEXT, version)
        EGL.eglMakeCurrent(self.display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, self.context)

    def make_buffer(self, content):
        buffer = GL.glGenBuffers(1)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, len(content), content, GL.GL_STATIC_DRAW)
        return buffer

    def read_buffer(self, buffer, size):
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        return GL.glGetBufferSubData(GL.GL_ARRAY_BUFFER, 0, size)

    def make_texture(self, texels):
        texture = GL.glGenTextures(1)
        target, fill = (GL.GL_TEXTURE_2D, GL.glTexImage2D) if texels.ndim == 2 else (GL.GL_TEXTURE_3D, GL.glTexImage3D)
        GL.glBindTexture(target, texture)
        fill(target, 0, GL.GL_R32F, *texels.shape[::-1], 0, GL.GL_RED, GL.GL_FLOAT, texels)
        return texture

    def read_3d_texture(self, texture):
        GL.glBindTexture(GL.GL_TEXTURE_3D, texture)
        return np.frombuffer(GL.glGetTexImage(GL.GL_TEXTURE_3D, 0, GL.GL_RED, GL.GL_FLOAT), np.float32)

    def has_error(self):
        return GL.glGetError() != GL.GL_NO_ERROR

    def close(self):
        EGL.eglMakeCurrent(self.display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, EGL.EGL_NO_CONTEXT)
        EGL.eglDestroyContext(self.display, self.context)
