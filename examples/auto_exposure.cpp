// Auto-exposure with no shader of its own and no readback: from an RGBA16F frame, through a histogram of its luminance
// and a percentile of that, to the one float that a tone mapper reads.
#include "checklist.hpp"
#include "support/context.hpp"
#include "support/gl_objects.hpp"

#include "glu.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace
{
/// Finds the factor that brings the 70th percentile of the luminance to middle grey. Black pixels do not count, and a
/// sun that covers a few moves it no more than any other bright ones.
class AutoExposure
{
public:
    bool operator()(const glu::View& frame, GLuint exposure)
    {
        const glu::View bins(m_bins.name(), bin_count);
        const glu::View total(m_total.name(), 1);
        const glu::View chosen_bin(m_chosen_bin.name(), 1);
        return m_histogram(frame.mapped(m_stops), bins, -16, 16) && m_scan(bins, bins, glu::Location(m_total.name())) &&
               m_search.lower_bound(bins, total.mapped(m_rank), chosen_bin) &&
               m_copy(chosen_bin.mapped(m_factor), glu::View(exposure, 1));
    }

private:
    static constexpr size_t bin_count = 256; // Eight to a stop.

    glu::Mapping m_stops{glu::DataType_Vec3, glu::DataType_Float,
                         "log2(max(dot(x, vec3(0.2126, 0.7152, 0.0722)), 1e-9))"};
    glu::Mapping m_rank{glu::DataType_Uint, glu::DataType_Uint, "uint(ceil(0.7 * x))"};
    glu::Mapping m_factor{glu::DataType_Uint, glu::DataType_Float, "0.18 / exp2((x + 0.5) / 8.0 - 16.0)"};

    glu::Histogram m_histogram{glu::DataType_Float};
    glu::BlellochScan m_scan{glu::DataType_Uint, glu::ReduceOperator_Sum, glu::ScanKind::Inclusive};
    glu::Search m_search{glu::DataType_Uint};
    glu::Copy m_copy{glu::DataType_Float};

    support::Buffer m_bins{bin_count * sizeof(uint32_t)};
    support::Buffer m_total{sizeof(uint32_t)};
    support::Buffer m_chosen_bin{sizeof(uint32_t)};
};

constexpr GLsizei width = 1280;
constexpr GLsizei height = 720;
using Pixel = std::array<float, 4>;

/// Grey pixels around `brightness`, under a black bar, with a small sun.
std::vector<Pixel> render(float brightness)
{
    std::mt19937 random;
    std::normal_distribution<float> stops(0, 1.5F);
    std::vector<Pixel> pixels(size_t{width} * height);
    for (size_t i = pixels.size() / 8; i < pixels.size(); i++)
    {
        const float grey = i % 1000 == 0 ? 60000 : brightness * std::exp2(stops(random));
        pixels[i] = {grey, grey, grey, 1};
    }
    return pixels;
}

float exposure_on_the_cpu(std::vector<Pixel> pixels)
{
    pixels.erase(std::remove(pixels.begin(), pixels.end(), Pixel{}), pixels.end());
    const auto percentile = pixels.begin() + static_cast<std::ptrdiff_t>(pixels.size() * 7 / 10);
    std::nth_element(pixels.begin(), percentile, pixels.end());
    return 0.18F / percentile->front();
}
} // namespace

int main()
{
    const support::Context context;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA16F, width, height);
    const support::Buffer exposure(sizeof(float));

    AutoExposure auto_exposure;
    Checklist checklist;
    for (const float brightness : {0.02F, 40.0F})
    {
        const std::vector<Pixel> pixels = render(brightness);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_FLOAT, pixels.data());
        const bool ran = auto_exposure(glu::View::of_texture(texture, width, height), exposure.name());

        const float found = exposure.read<float>(1)[0];
        std::printf("A scene around %g gets an exposure of %g\n", double{brightness}, double{found});
        checklist.check("Within a bin of the exact percentile",
                        ran && std::abs(std::log2(found / exposure_on_the_cpu(pixels))) < 0.125F);
    }
    glDeleteTextures(1, &texture);
    return checklist.exit_code();
}
