// Tells the recorder of every allocation. All forms that share a delete are replaced, as the sanitizers require.
#include <cstdlib>
#include <new>

namespace test
{
void record_heap_allocation();
}

void* operator new(size_t size, const std::nothrow_t&) noexcept
{
    test::record_heap_allocation();
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(size_t size)
{
    if (void* memory = operator new(size, std::nothrow))
        return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, size_t) noexcept
{
    std::free(memory);
}
