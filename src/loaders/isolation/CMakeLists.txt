include(CheckCXXSymbolExists)
check_cxx_symbol_exists(fork unistd.h SHEAF_FORK_IS_DECLARED)
# The web and Apple's phones declare it, and then refuse it.
if(SHEAF_FORK_IS_DECLARED AND NOT CMAKE_SYSTEM_NAME MATCHES "Emscripten|iOS|tvOS|watchOS|visionOS")
    target_sources(sheaf PRIVATE child_process.cpp child_setup.cpp connection.cpp isolated_import.cpp model_transfer.cpp)
else()
    target_sources(sheaf PRIVATE without_fork.cpp)
endif()
