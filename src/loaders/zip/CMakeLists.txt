# libzip's CMake package fails on Debian unless its tools are installed too, so the library is looked for by name first.
# Only the package knows what a static libzip needs.
find_library(SHEAF_ZIP_LIBRARY zip)
if(SHEAF_ZIP_LIBRARY MATCHES "\\.(a|lib)$" OR (SHEAF_WITH_ZIP AND NOT SHEAF_ZIP_LIBRARY))
    find_package(libzip CONFIG QUIET)
endif()
sheaf_use_library(ZIP OPTION "Open ZIP and KMZ archives, with libzip" PACKAGE libzip TARGETS libzip::zip
    HEADER zipconf.h LIBRARY zip SOURCES zip_archive.cpp zip_loader.cpp OTHERWISE without_zip.cpp)
