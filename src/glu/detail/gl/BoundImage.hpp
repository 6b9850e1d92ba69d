#pragma once

#include "Texture.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The texture that a dispatch writes, on an image unit for as long as this lives. The engine's image is then restored.
class BoundImage
{
public:
    BoundImage(const Texels& texels, GLuint unit) : m_texels(texels), m_unit(unit), m_engines(read_unit())
    {
        if (texels.needs_nearest)
            m_filters = exchange_filters({GL_NEAREST, GL_NEAREST});
        bind({texels.texture, texels.level, texels.target->has_layers, 0, GL_WRITE_ONLY, texels.format});
    }

    BoundImage(const BoundImage&) = delete;
    BoundImage& operator=(const BoundImage&) = delete;

    ~BoundImage()
    {
        bind(m_engines);
        if (m_texels.needs_nearest)
            exchange_filters(m_filters);
    }

private:
    struct Image
    {
        GLuint texture;
        GLint level;
        bool is_layered;
        GLint layer;
        GLenum access;
        GLenum format;
    };

    struct Filters
    {
        GLint minifying = 0;
        GLint magnifying = 0;
    };

    [[nodiscard]] Image read_unit() const
    {
        const auto get = [&](GLenum name) { return get_integer(name, m_unit); };
        return {if_texture(static_cast<GLuint>(get(GL_IMAGE_BINDING_NAME))),
                get(GL_IMAGE_BINDING_LEVEL),
                get(GL_IMAGE_BINDING_LAYERED) != 0,
                get(GL_IMAGE_BINDING_LAYER),
                static_cast<GLenum>(get(GL_IMAGE_BINDING_ACCESS)),
                static_cast<GLenum>(get(GL_IMAGE_BINDING_FORMAT))};
    }

    void bind(const Image& image) const
    {
        GLU_COMPUTE_GL(glBindImageTexture(m_unit, image.texture, image.level, image.is_layered ? GL_TRUE : GL_FALSE,
                                          image.layer, image.access, image.format));
    }

    // No sampler object applies to an image, so this changes the texture itself.
    Filters exchange_filters(Filters filters) const
    {
        const GLenum target = m_texels.target->name;
        BorrowedUnit unit;
        unit.borrow(first_texture_unit, *m_texels.target);
        GLU_COMPUTE_GL(glBindTexture(target, m_texels.texture));
        const Filters old{texture_parameter(target, GL_TEXTURE_MIN_FILTER),
                          texture_parameter(target, GL_TEXTURE_MAG_FILTER)};
        GLU_COMPUTE_GL(glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filters.minifying));
        GLU_COMPUTE_GL(glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filters.magnifying));
        return old;
    }

    const Texels& m_texels;
    GLuint m_unit;
    Image m_engines;
    Filters m_filters;
};

} // namespace detail
GLU_COMPUTE_END
