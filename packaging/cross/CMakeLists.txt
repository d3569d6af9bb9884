# The compiled libraries that Sheaf requires, from their sources in SOURCES. See build_libraries.
cmake_minimum_required(VERSION 3.21)
project(sheaf_cross_libraries LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)

# Installs a static library and its header, as a package of its NAME with the target NAME::TARGET.
function(add_package name target header)
    file(GLOB folder ${SOURCES}/${name}-*)
    list(TRANSFORM ARGN PREPEND ${folder}/)
    file(GLOB sources ${ARGN})
    cmake_path(GET header PARENT_PATH header_folder)
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PRIVATE ${folder}/${header_folder} INTERFACE $<INSTALL_INTERFACE:include>)
    install(TARGETS ${target} EXPORT ${name} ARCHIVE DESTINATION lib)
    install(FILES ${folder}/${header} DESTINATION include)
    install(EXPORT ${name} NAMESPACE ${name}:: FILE ${name}-config.cmake DESTINATION share/cmake/${name})
endfunction()

add_package(libdeflate libdeflate_static libdeflate.h lib/*.c lib/*/*.c)
add_package(meshoptimizer meshoptimizer src/meshoptimizer.h src/*.cpp)
add_package(simdjson simdjson singleheader/simdjson.h singleheader/simdjson.cpp)
add_package(utf8proc utf8proc utf8proc.h utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)
