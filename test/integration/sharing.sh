#!/usr/bin/env bash
# What the threads and the libraries of one process share.
source "$(dirname "$0")/common.sh"

threads()
{
    compile -c "$here/programs/threads.cpp"
    run threads.o "$GLAD_LIBRARY" -pthread
}

# The driver is not built with the sanitizer, so only what glu's own code touches counts.
thread_sanitizer()
{
    CXX=clang++ compile -g -fsanitize=thread -c "$here/programs/threads.cpp"
    clang++ -fsanitize=thread threads.o "$GLAD_LIBRARY" "$HOST_LIBRARY" -lEGL -o program
    TSAN_OPTIONS=ignore_noninstrumented_modules=1 setarch --addr-no-randomize ./program
}

hidden_library()
{
    local flags=(-fvisibility=hidden -fvisibility-inlines-hidden "$here/programs/rehearsed_library.cpp")
    compile "${flags[@]}" -fPIC -shared -o libsort.so
    compile "${flags[@]}" -DPROGRAM -c
    run rehearsed_library.o "$PWD/libsort.so" "$GLAD_LIBRARY"
}

"$1"
