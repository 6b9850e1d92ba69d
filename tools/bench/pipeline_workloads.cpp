// Workloads on columns, textures, indirect views and pools. CUB has no counterpart of any.
#include "checks.hpp"
#include "textures.hpp"
#include "workload_parts.hpp"

#include <cmath>

namespace bench
{
namespace
{
Workload without_cub(size_t count, size_t read, size_t written, std::vector<Operand> operands)
{
    Workload work = over(Layout::dense(count), read, written, std::move(operands), CubAlgorithm::Reduce);
    work.cub_jobs.clear();
    return work;
}

/// A matrix that is as square as a power of two of elements allows, taken line by line.
struct Matrix
{
    Matrix(size_t count, Lines taken)
        : width(size_t{1} << static_cast<int>(std::log2(count) / 2)), height(count / width),
          by_columns(taken == Lines::Columns), length(by_columns ? height : width)
    {
    }

    glu::View view(GLuint buffer) const
    {
        return by_columns ? glu::View(buffer, width, height, 0).transposed() : glu::View(buffer, width * height);
    }

    size_t position(size_t i) const { return by_columns ? i % height * width + i / height : i; }

    size_t width;
    size_t height;
    bool by_columns;
    size_t length; // of a line
};

constexpr size_t record_words = 12;

/// A record's first word says whether it lives, which nine in ten do.
uint32_t record_word(uint64_t seed, size_t i, size_t count)
{
    return uniform_word(seed, i, count) % (i % record_words == 0 ? 10 : UINT32_MAX);
}

uint32_t index_below_count(uint64_t seed, size_t i, size_t count)
{
    return static_cast<uint32_t>(uniform_word(seed, i, count) % count);
}
} // namespace

Workload scan_lines(size_t count, Lines lines)
{
    const Matrix matrix(count, lines);
    Workload work = without_cub(count, word, word, {generated(Role::Input, count, uniform_word), output(count)});
    const auto run = [=](glu::BlellochScan& scan, const BufferNames& buffers)
    { return scan(matrix.view(buffers[0]), matrix.view(buffers[1]), glu::Segments::of_size(matrix.length)); };
    work.make_call =
        calling<glu::BlellochScan>(run, glu::DataType_Uint, glu::ReduceOperator_Sum, glu::ScanKind::Inclusive);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const auto sum = [&](size_t i) { return as(after[1])[matrix.position(i)]; };
        return parallel_all(
            count, [&](size_t i)
            { return sum(i) == (i % matrix.length != 0 ? sum(i - 1) : 0) + as(before[0])[matrix.position(i)]; });
    };
    return work;
}

Workload reduce_lines(size_t count, Lines lines)
{
    const Matrix matrix(count, lines);
    const size_t line_count = count / matrix.length;
    Workload work = without_cub(count, word, 0, {generated(Role::Input, count, uniform_word), output(line_count)});
    const auto run = [=](glu::Reduce& sum, const BufferNames& buffers)
    { return sum(matrix.view(buffers[0]), glu::View(buffers[1], line_count), glu::Segments::of_size(matrix.length)); };
    work.make_call = calling<glu::Reduce>(run, glu::DataType_Uint, glu::ReduceOperator_Sum);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        std::vector<uint32_t> sums(line_count);
        for (size_t i = 0; i < count; i++)
            sums[matrix.by_columns ? i % matrix.width : i / matrix.width] += as(before[0])[i];
        return std::equal(sums.begin(), sums.end(), as(after[1]));
    };
    return work;
}

Workload copy_lines(size_t count, Lines lines)
{
    const Matrix matrix(count, lines);
    Workload work = without_cub(count, word, word, {generated(Role::Input, count, uniform_word), output(count)});
    const auto run = [=](glu::Copy& copy, const BufferNames& buffers)
    { return copy(matrix.view(buffers[0]), glu::View(buffers[1], count)); };
    work.make_call = calling<glu::Copy>(run, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return parallel_all(count, [&](size_t i) { return as(after[1])[i] == as(before[0])[matrix.position(i)]; }); };
    return work;
}

Workload summed_area_table(size_t width, size_t height)
{
    const size_t count = width * height;
    Workload work = without_cub(count, word, word, {generated(Role::Input, count, uniform_word), output(count)});
    const auto textures =
        std::make_shared<Textures>(Textures::Shape{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, width, height});
    const auto run = [=](glu::BlellochScan& scan, const BufferNames& buffers)
    {
        const auto image = glu::View::of_texture(textures->of(buffers[0]), width, height);
        const auto sums = glu::View::of_texture(textures->of(buffers[1]), width, height);
        // The result's buffer is free until the texture is copied back.
        const auto row_sums = glu::View(buffers[1], width, height, 0).transposed();
        return scan(image, glu::View(buffers[1], count), glu::Segments::of_size(width)) &&
               scan(row_sums, sums.transposed(), glu::Segments::of_size(height));
    };
    work.make_call = [=](bool force_portable)
    {
        GluCall call = calling<glu::BlellochScan>(run, glu::DataType_Uint, glu::ReduceOperator_Sum,
                                                  glu::ScanKind::Inclusive)(force_portable);
        call.collect = [=](const BufferNames& buffers) { textures->copy_back(buffers[1]); };
        return call;
    };
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const auto row_sum = [&](size_t i) { return as(after[1])[i] - (i >= width ? as(after[1])[i - width] : 0); };
        return parallel_all(count, [&](size_t i)
                            { return row_sum(i) == (i % width != 0 ? row_sum(i - 1) : 0) + as(before[0])[i]; });
    };
    return work;
}

Workload reduce_volume(size_t count)
{
    const size_t side = size_t{1} << static_cast<int>(std::log2(count) / 3);
    const glu::TextureRegion all{0, 0, 0, side, side, count / side / side};
    Workload work = reduce_floats(Layout::dense(count));
    work.cub_jobs.clear();
    const auto volumes = std::make_shared<Textures>(Textures::Shape{GL_R32F, GL_RED, GL_FLOAT, side, side, all.depth});
    const auto run = [=](glu::Reduce& sum, const BufferNames& buffers)
    { return sum(glu::View::of_texture(volumes->of(buffers[0]), all), glu::Location(buffers[1])); };
    work.make_call = calling<glu::Reduce>(run, glu::DataType_Float, glu::ReduceOperator_Sum);
    return work;
}

Workload reduce_picked(size_t count, bool gathers_first)
{
    Workload work = without_cub(count, 2 * word, 0,
                                {generated(Role::Input, count, uniform_word),
                                 generated(Role::Input, count, index_below_count), output(1), output(count)});
    work.make_call = [=](bool force_portable)
    {
        const auto copy = std::make_shared<glu::Copy>(glu::DataType_Uint, config_for(force_portable));
        const auto run = [=](glu::Reduce& sum, const BufferNames& buffers)
        {
            const glu::View table(buffers[0], count), picks(buffers[1], count), spare(buffers[3], count);
            const glu::Location total(buffers[2]);
            return gathers_first ? copy->gather(table, picks, spare) && sum(spare, total)
                                 : sum(table.through(picks), total);
        };
        return calling<glu::Reduce>(run, glu::DataType_Uint, glu::ReduceOperator_Sum)(force_portable);
    };
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const auto term = [&](size_t i) { return as(before[0])[as(before[1])[i]]; };
        return static_cast<uint32_t>(parallel_sum(count, term)) == *as(after[2]);
    };
    return work;
}

Workload renew_pool(size_t capacity)
{
    constexpr size_t bytes = record_words * word;
    const size_t held = capacity / 4 * 3;
    const size_t births = held / 10;
    Operand length = fixed_input({static_cast<uint32_t>(held)});
    length.role = Role::InPlace;
    Workload work = without_cub(held, bytes, bytes,
                                {generated(Role::InPlace, capacity * record_words, record_word),
                                 generated(Role::Input, births * record_words, uniform_word), length});
    work.make_call = [=](bool force_portable)
    {
        const auto copy = std::make_shared<glu::Copy>(bytes, config_for(force_portable));
        const auto run = [=](glu::Compact& keep, const BufferNames& buffers)
        {
            const glu::View pool(buffers[0], capacity);
            const glu::Location alive(buffers[2]);
            return keep.records(pool.strided(bytes).counted_by(alive), pool, pool, bytes, alive) &&
                   copy->append(glu::View(buffers[1], births), pool, alive);
        };
        return calling<glu::Compact>(run, glu::DataType_Uint, glu::Predicate("x != 0u"))(force_portable);
    };
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        std::vector<uint32_t> expected;
        for (const uint32_t* record = as(before[0]); record < as(before[0]) + held * record_words;
             record += record_words)
            expected.insert(expected.end(), record, record + (*record != 0 ? record_words : 0));
        expected.insert(expected.end(), as(before[1]), as(before[1]) + births * record_words);
        return *as(after[2]) * record_words == expected.size() &&
               std::equal(expected.begin(), expected.end(), as(after[0]));
    };
    return work;
}
} // namespace bench
