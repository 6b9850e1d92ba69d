#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions_4_4_Core>
#include <QOpenGLVersionFunctionsFactory>

inline QOpenGLFunctions_4_4_Core* current_gl()
{
    return QOpenGLVersionFunctionsFactory::get<QOpenGLFunctions_4_4_Core>();
}

#define GLU_COMPUTE_GL(call) current_gl()->call
#include "glu.hpp"

#include "sorts.hpp"

int main(int argc, char** argv)
{
    const QGuiApplication application(argc, argv);
    QSurfaceFormat format;
    format.setVersion(4, 4);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);

    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    const bool has_context = context.create() && context.makeCurrent(&surface);
    return has_context && sorts() && current_gl()->glGetError() == GL_NO_ERROR ? 0 : 1;
}
