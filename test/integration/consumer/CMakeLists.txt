# A user's project. ../ways_in.sh copies it out of the checkout, beside its source.
cmake_minimum_required(VERSION 3.16)
project(engine CXX)

# An engine's older standard must not keep glu from getting C++17.
set(CMAKE_CXX_STANDARD 14)

add_executable(engine raw_calls.cpp)
target_include_directories(engine SYSTEM PRIVATE "$ENV{GLAD_INCLUDE}")
target_link_libraries(engine PRIVATE "$ENV{HOST_LIBRARY}" "$ENV{GLAD_LIBRARY}" EGL)

if(WAY STREQUAL "submodule")
    add_subdirectory(third_party/glu)
    target_link_libraries(engine PUBLIC glu)
    get_directory_property(targets DIRECTORY third_party/glu BUILDSYSTEM_TARGETS)
    get_directory_property(folders DIRECTORY third_party/glu SUBDIRECTORIES)
    list(REMOVE_ITEM targets glu)
    if(targets OR folders)
        message(FATAL_ERROR "glu added more than its library: ${targets} ${folders}")
    endif()
elseif(WAY STREQUAL "fetch_content")
    include(FetchContent)
    FetchContent_Declare(glu GIT_REPOSITORY "${URL}" GIT_TAG main)
    FetchContent_MakeAvailable(glu)
    target_link_libraries(engine PRIVATE glu::glu)
else()
    find_package(glu 1.0 REQUIRED)
    target_link_libraries(engine PRIVATE glu::glu)
endif()
