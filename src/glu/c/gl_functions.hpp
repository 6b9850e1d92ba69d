// The functions of OpenGL that glu calls, each as X(result, name, parameters).

#pragma once

// clang-format off
#define GLU_COMPUTE_GL_FUNCTIONS(X) \
    X(void, glActiveTexture, (GLenum)) \
    X(void, glAttachShader, (GLuint, GLuint)) \
    X(void, glBeginQuery, (GLenum, GLuint)) \
    X(void, glBindBuffer, (GLenum, GLuint)) \
    X(void, glBindBufferBase, (GLenum, GLuint, GLuint)) \
    X(void, glBindBufferRange, (GLenum, GLuint, GLuint, GLintptr, GLsizeiptr)) \
    X(void, glBindSampler, (GLuint, GLuint)) \
    X(void, glBindTexture, (GLenum, GLuint)) \
    X(void, glBindTextures, (GLuint, GLsizei, const GLuint*)) \
    X(void, glBufferData, (GLenum, GLsizeiptr, const void*, GLenum)) \
    X(void, glBufferSubData, (GLenum, GLintptr, GLsizeiptr, const void*)) \
    X(void, glClearBufferSubData, (GLenum, GLenum, GLintptr, GLsizeiptr, GLenum, GLenum, const void*)) \
    X(void, glCompileShader, (GLuint)) \
    X(void, glCopyBufferSubData, (GLenum, GLenum, GLintptr, GLintptr, GLsizeiptr)) \
    X(GLuint, glCreateProgram, ()) \
    X(GLuint, glCreateShader, (GLenum)) \
    X(void, glDeleteBuffers, (GLsizei, const GLuint*)) \
    X(void, glDeleteProgram, (GLuint)) \
    X(void, glDeleteQueries, (GLsizei, const GLuint*)) \
    X(void, glDeleteSamplers, (GLsizei, const GLuint*)) \
    X(void, glDeleteShader, (GLuint)) \
    X(void, glDispatchCompute, (GLuint, GLuint, GLuint)) \
    X(void, glDispatchComputeIndirect, (GLintptr)) \
    X(void, glEndQuery, (GLenum)) \
    X(void, glGenBuffers, (GLsizei, GLuint*)) \
    X(void, glGenQueries, (GLsizei, GLuint*)) \
    X(void, glGenSamplers, (GLsizei, GLuint*)) \
    X(void, glGetBufferParameteri64v, (GLenum, GLenum, GLint64*)) \
    X(void, glGetBufferSubData, (GLenum, GLintptr, GLsizeiptr, void*)) \
    X(GLenum, glGetError, ()) \
    X(void, glGetInteger64i_v, (GLenum, GLuint, GLint64*)) \
    X(void, glGetInteger64v, (GLenum, GLint64*)) \
    X(void, glGetIntegeri_v, (GLenum, GLuint, GLint*)) \
    X(void, glGetIntegerv, (GLenum, GLint*)) \
    X(void, glGetObjectLabel, (GLenum, GLuint, GLsizei, GLsizei*, char*)) \
    X(void, glGetProgramInfoLog, (GLuint, GLsizei, GLsizei*, char*)) \
    X(void, glGetProgramInterfaceiv, (GLuint, GLenum, GLenum, GLint*)) \
    X(void, glGetProgramResourceName, (GLuint, GLenum, GLuint, GLsizei, GLsizei*, char*)) \
    X(void, glGetProgramResourceiv, (GLuint, GLenum, GLuint, GLsizei, const GLenum*, GLsizei, GLsizei*, GLint*)) \
    X(void, glGetProgramiv, (GLuint, GLenum, GLint*)) \
    X(void, glGetQueryObjectui64v, (GLuint, GLenum, GLuint64*)) \
    X(void, glGetShaderInfoLog, (GLuint, GLsizei, GLsizei*, char*)) \
    X(void, glGetShaderiv, (GLuint, GLenum, GLint*)) \
    X(const GLubyte*, glGetString, (GLenum)) \
    X(const GLubyte*, glGetStringi, (GLenum, GLuint)) \
    X(void, glGetTexLevelParameteriv, (GLenum, GLint, GLenum, GLint*)) \
    X(void, glGetTexParameteriv, (GLenum, GLenum, GLint*)) \
    X(GLint, glGetUniformLocation, (GLuint, const char*)) \
    X(void, glGetUniformdv, (GLuint, GLint, GLdouble*)) \
    X(void, glGetUniformfv, (GLuint, GLint, GLfloat*)) \
    X(void, glGetUniformiv, (GLuint, GLint, GLint*)) \
    X(void, glGetUniformuiv, (GLuint, GLint, GLuint*)) \
    X(GLboolean, glIsBuffer, (GLuint)) \
    X(GLboolean, glIsProgram, (GLuint)) \
    X(GLboolean, glIsSampler, (GLuint)) \
    X(GLboolean, glIsTexture, (GLuint)) \
    X(void, glLinkProgram, (GLuint)) \
    X(void, glMemoryBarrier, (GLbitfield)) \
    X(void, glObjectLabel, (GLenum, GLuint, GLsizei, const char*)) \
    X(void, glPopDebugGroup, ()) \
    X(void, glPushDebugGroup, (GLenum, GLuint, GLsizei, const char*)) \
    X(void, glSamplerParameteri, (GLuint, GLenum, GLint)) \
    X(void, glShaderSource, (GLuint, GLsizei, const char* const*, const GLint*)) \
    X(void, glUniform1dv, (GLint, GLsizei, const GLdouble*)) \
    X(void, glUniform1fv, (GLint, GLsizei, const GLfloat*)) \
    X(void, glUniform1iv, (GLint, GLsizei, const GLint*)) \
    X(void, glUniform1uiv, (GLint, GLsizei, const GLuint*)) \
    X(void, glUniform2dv, (GLint, GLsizei, const GLdouble*)) \
    X(void, glUniform2fv, (GLint, GLsizei, const GLfloat*)) \
    X(void, glUniform2iv, (GLint, GLsizei, const GLint*)) \
    X(void, glUniform2uiv, (GLint, GLsizei, const GLuint*)) \
    X(void, glUniform3dv, (GLint, GLsizei, const GLdouble*)) \
    X(void, glUniform3fv, (GLint, GLsizei, const GLfloat*)) \
    X(void, glUniform3iv, (GLint, GLsizei, const GLint*)) \
    X(void, glUniform3uiv, (GLint, GLsizei, const GLuint*)) \
    X(void, glUniform4dv, (GLint, GLsizei, const GLdouble*)) \
    X(void, glUniform4fv, (GLint, GLsizei, const GLfloat*)) \
    X(void, glUniform4iv, (GLint, GLsizei, const GLint*)) \
    X(void, glUniform4uiv, (GLint, GLsizei, const GLuint*)) \
    X(void, glUniformMatrix2dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix2fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUniformMatrix2x3dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix2x3fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUniformMatrix2x4dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix2x4fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUniformMatrix3dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix3fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUniformMatrix3x2dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix3x2fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUniformMatrix3x4dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix3x4fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUniformMatrix4dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix4fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUniformMatrix4x2dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix4x2fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUniformMatrix4x3dv, (GLint, GLsizei, GLboolean, const GLdouble*)) \
    X(void, glUniformMatrix4x3fv, (GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(void, glUseProgram, (GLuint))
// clang-format on
