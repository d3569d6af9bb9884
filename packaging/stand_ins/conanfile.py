"""For check_route only: a recipe that stands in for the dependency given as --name, and names Debian's library."""

from conan import ConanFile

# The CMake package, target and library, where they are not the recipe's name.
PACKAGES = {"cli11": "CLI11", "fast_float": "FastFloat", "libwebp": "WebP", "zlib": "ZLIB"}
TARGETS = {"fast_float": "fast_float", "libdeflate": "libdeflate_shared", "libwebp": "webp"}
LIBRARIES = {"egl": "EGL", "libdeflate": "deflate", "libwebp": "webp", "libzip": "zip", "zlib": "z"}
HEADERS_ONLY = {"cli11", "fast_float", "glm", "nlohmann_json", "stb"}


class StandIn(ConanFile):
    def package_info(self) -> None:
        package = PACKAGES.get(self.name, self.name)
        self.cpp_info.set_property("cmake_file_name", package)
        self.cpp_info.set_property("cmake_target_name", f"{package}::{TARGETS.get(self.name, package)}")
        self.cpp_info.includedirs = self.cpp_info.libdirs = self.cpp_info.bindirs = []
        if self.name not in HEADERS_ONLY:
            self.cpp_info.system_libs = [LIBRARIES.get(self.name, self.name)]
