// Tells the test of every allocation, which it may fail. All forms that share a delete are replaced, as the sanitizers
// require.
#include <cstdlib>
#include <new>

namespace test
{
bool admit_heap_allocation();
}

void* operator new(size_t size, const std::nothrow_t&) noexcept
{
    return test::admit_heap_allocation() ? std::malloc(size == 0 ? 1 : size) : nullptr;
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
