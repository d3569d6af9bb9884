# A project outside Sheaf's build, which `./dev package` builds against the installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

find_package(sheaf 0.1 CONFIG REQUIRED)
add_executable(consumer consumer.cpp own_libraries.cpp)
target_link_libraries(consumer PRIVATE sheaf::sheaf)

get_target_property(leaked_options sheaf::sheaf INTERFACE_COMPILE_OPTIONS)
if(leaked_options)
    message(FATAL_ERROR "Sheaf passes compiler options to its users: ${leaked_options}")
endif()
