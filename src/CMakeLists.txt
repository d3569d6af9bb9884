add_library(sheaf)
add_library(sheaf::sheaf ALIAS sheaf)
sheaf_configure_target(sheaf)
set_target_properties(sheaf PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    # The export header alone tells static from shared, so both builds compile with the same flags.
    DEFINE_SYMBOL "")
target_compile_definitions(sheaf PRIVATE SHEAF_BUILDING_LIBRARY)
if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(sheaf PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()
# A program for the web has 64 kB of stack.
target_compile_options(sheaf PRIVATE $<$<PLATFORM_ID:Emscripten>:-Wframe-larger-than=12000>)
set(SHEAF_IS_WINDOWS_DLL 0)
if(WIN32 AND BUILD_SHARED_LIBS)
    set(SHEAF_IS_WINDOWS_DLL 1)
endif()
configure_file(${PROJECT_SOURCE_DIR}/cmake/export.hpp.in ${PROJECT_BINARY_DIR}/include/sheaf/export.hpp)

target_compile_features(sheaf PUBLIC cxx_std_20)
target_include_directories(sheaf
    PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})

find_package(glm CONFIG REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(sheaf PUBLIC glm::glm)
sheaf_link_private(Threads Threads::Threads)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(OUTPUT embedded_shaders.inc
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=embedded_shaders.inc
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake
    DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake
    COMMENT "Embedding shaders")
target_sources(sheaf PRIVATE embedded_shaders.inc)
# Some shaders are C++ too, as shaders/rays/language.glsl explains.
target_include_directories(sheaf PRIVATE ${PROJECT_SOURCE_DIR})

foreach(layer core geometry resource loaders gpu batch frame scene engine)
    add_subdirectory(${layer})
    if(SHEAF_BUILD_FUZZERS AND layer STREQUAL "loaders")
        break()
    endif()
endforeach()
if(SHEAF_BUILD_CLI)
    add_subdirectory(cli)
endif()
