// What a check runs on: a size, layouts, perhaps a count on the GPU, perhaps segments.
#pragma once

#include "keys.hpp"
#include "operand.hpp"

namespace test
{
enum class Storage
{
    Words,
    Packed,
    Texture,
    Counting
};

enum class Where
{
    Nowhere,
    BeforeMapping,
    AfterMapping
};

/// How a Source comes by its elements.
struct Computed
{
    Storage storage = Storage::Words;
    bool mapped = false;
    Where filter = Where::Nowhere;
    Packing packing = Packing::U8; // an integer one, or F16 for a type of floats or doubles
    bool through = false;          // they are stored shuffled, and found through indices
};

struct Input
{
    size_t capacity;
    Layout first;  // of the first operand
    Layout others; // of the rest
    std::optional<uint32_t> gpu_count;
    Shape shape = Shape::Uniform; // of sort keys
    Computed computed;            // of the operands that are only read

    /// `count` is rounded up to whole rows of the first layout.
    Input(size_t count, const Layout& first_layout = dense, const Layout& other_layout = dense)
        : capacity(first_layout.fit(count)), first(first_layout), others(other_layout)
    {
    }

    Input counted(size_t count) const;
    Input shaped(Shape key_shape) const;
    Input from(const Computed& how) const;
};

std::ostream& operator<<(std::ostream& out, const Input& input);

/// One below, at and one above each power of two that a tile may be, a GPU's other tiles, and the smallest counts.
std::vector<size_t> tile_edges();

/// Counts for a view of `capacity`: none, few, most, all, and more than there is room for.
std::vector<size_t> gpu_counts(size_t capacity);

enum class Ragged
{
    Tiny,       // up to 4 elements, many empty
    Medium,     // up to 600
    Huge,       // one segment
    Empty,      // nothing but empty segments
    Mixed,      // lengths at every scale
    Inner,      // elements before the first segment and after the last
    PastTheEnd, // rises beyond the count
    Garbage,    // rises, falls and overflows: the results are unspecified, but stay inside the views
};

inline constexpr std::array all_ragged = {Ragged::Tiny,  Ragged::Medium, Ragged::Huge,       Ragged::Empty,
                                          Ragged::Mixed, Ragged::Inner,  Ragged::PastTheEnd, Ragged::Garbage};

/// How to cut an input into segments: by a size, or by offsets of some kind.
struct Cuts
{
    size_t size = 0;
    Ragged ragged = Ragged::Mixed;
    Layout layout;             // of the offsets
    bool count_on_gpu = false; // of the offsets

    Cuts(size_t segment_size) : size(segment_size) {}
    Cuts(Ragged kind, const Layout& offsets = dense, bool counted = false)
        : ragged(kind), layout(offsets), count_on_gpu(counted)
    {
    }
};

std::ostream& operator<<(std::ostream& out, const Cuts& cuts);

/// Sizes on both sides of a subgroup, a workgroup and a tile, and every ragged kind.
std::vector<Cuts> all_cuts();

struct Range
{
    size_t begin;
    size_t end;
};

/// Cuts, made real for one operand.
class Segmentation
{
public:
    template <typename OperandOrSource>
    Segmentation(const Cuts& cuts, const OperandOrSource& in) : Segmentation(cuts, in.capacity(), in.size())
    {
    }

    Segments segments() const;
    /// How many results there must be room for.
    size_t capacity() const { return m_offsets ? m_offsets->capacity() - 1 : m_ranges.size(); }
    /// Clamped to the operand's count.
    const std::vector<Range>& ranges() const { return m_ranges; }
    bool is_garbage() const { return m_offsets && m_cuts.ragged == Ragged::Garbage; }

private:
    Segmentation(const Cuts& cuts, size_t capacity, size_t size);

    Cuts m_cuts;
    std::optional<Operand> m_offsets;
    std::vector<Range> m_ranges;
};
} // namespace test
