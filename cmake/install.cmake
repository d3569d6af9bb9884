include(CMakePackageConfigHelpers)

install(TARGETS sheaf EXPORT sheaf-targets)
install(DIRECTORY include/sheaf ${PROJECT_BINARY_DIR}/include/sheaf TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

if(SHEAF_BUILD_CLI)
    if(BUILD_SHARED_LIBS)
        file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(sheaf_cli PROPERTIES
            INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_library}")
    endif()
    install(TARGETS sheaf_cli)
endif()

# A static library's users link what it hides, too.
set(packages "glm CONFIG")
if(NOT BUILD_SHARED_LIBS)
    get_target_property(private_packages sheaf SHEAF_PRIVATE_PACKAGES)
    list(APPEND packages ${private_packages})
    list(REMOVE_DUPLICATES packages)
endif()
list(TRANSFORM packages REPLACE ".+" "find_dependency(\\0)")
list(JOIN packages "\n" SHEAF_FIND_DEPENDENCIES)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sheaf)
configure_package_config_file(cmake/sheaf-config.cmake.in sheaf-config.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(sheaf-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT sheaf-targets NAMESPACE sheaf:: DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/sheaf-config.cmake ${PROJECT_BINARY_DIR}/sheaf-config-version.cmake
    DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/cpack.cmake)
endif()
