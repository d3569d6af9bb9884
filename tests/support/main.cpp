#if SHEAF_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <cstdlib>
#include <iostream>
#include <locale>

int main(int argc, char** argv) try {
    // For the C library too, as an application would set it.
    if (const char* name = std::getenv("SHEAF_TEST_LOCALE")) std::locale::global(std::locale(name));
    return Catch::Session().run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
