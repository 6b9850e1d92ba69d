# `cmake --install`, find_package(glu) and the CPack archives.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(glu_include_dir "${CMAKE_INSTALL_INCLUDEDIR}/glu")
if(GLU_BUILD_C)
    set(glu_targets glu glu_c)
    set(glu_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/glu")
    set(glu_architectures "")
else()
    # Under share/, since headers fit every architecture.
    set(glu_targets glu)
    set(glu_package_dir "${CMAKE_INSTALL_DATADIR}/cmake/glu")
    set(glu_architectures ARCH_INDEPENDENT)
endif()

glu_forward_headers("${PROJECT_BINARY_DIR}/install/dist" "..")
install(FILES ${glu_headers} dist/workgroup.glsl DESTINATION "${glu_include_dir}")
install(DIRECTORY "${PROJECT_BINARY_DIR}/install/dist" DESTINATION "${glu_include_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

install(TARGETS ${glu_targets} EXPORT glu INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" "${glu_include_dir}")
install(EXPORT glu NAMESPACE glu:: FILE glu-config.cmake DESTINATION "${glu_package_dir}")
write_basic_package_version_file(glu-config-version.cmake COMPATIBILITY SameMajorVersion ${glu_architectures})
install(FILES "${PROJECT_BINARY_DIR}/glu-config-version.cmake" DESTINATION "${glu_package_dir}")

if(glu_is_top_level)
    set(CPACK_GENERATOR TGZ ZIP)
    set(CPACK_PACKAGE_FILE_NAME "glu-${PROJECT_VERSION}")
    set(CPACK_PACKAGE_VENDOR "The glu authors")
    set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/build/")
    include(CPack)
endif()
