// Sets a counter to an operand's count. A glClearBufferSubData would cost as much, and need a wider barrier.

#pragma view counter
#pragma count in

void main()
{
    counter_at(0u) = in_count;
}
