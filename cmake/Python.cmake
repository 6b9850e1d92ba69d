# Puts the shared C library into the Python package, when pip builds that through pyproject.toml.

# One file with one name, since a wheel holds no symbolic links.
set_property(TARGET glu_c PROPERTY VERSION)
set_property(TARGET glu_c PROPERTY SOVERSION)
set_target_properties(glu_c PROPERTIES PREFIX "lib" MSVC_RUNTIME_LIBRARY MultiThreaded)
if(MINGW)
    # Python for Windows brings no C++ runtime.
    target_link_options(glu_c PRIVATE -static)
endif()

install(FILES "$<TARGET_FILE:glu_c>" DESTINATION glu_compute)
