// Resets one counter. A glClearBufferSubData would cost as much, and need a wider barrier.

#pragma view counter

void main()
{
    counter_at(0u) = 0u;
}
