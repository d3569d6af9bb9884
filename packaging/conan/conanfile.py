"""Sheaf's Conan 2 recipe. It exports the checkout that it lies in."""

from pathlib import Path
from typing import Any, ClassVar

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy, rmdir

OPTIONAL = {
    "with_3mf": ("SHEAF_WITH_3MF", ["pugixml/[>=1.13 <2]"]),
    "with_assimp": ("SHEAF_WITH_ASSIMP", ["assimp/[>=5.2 <7]", "pugixml/[>=1.13 <2]", "zlib/[>=1.2.11 <2]"]),
    "with_avif": ("SHEAF_WITH_AVIF", ["libavif/[>=0.11 <2]"]),
    "with_cad": ("SHEAF_WITH_CAD", ["opencascade/[>=7.6 <9]"]),
    "with_draco": ("SHEAF_WITH_DRACO", ["draco/[>=1.5 <2]"]),
    "with_egl": ("SHEAF_WITH_EGL", ["egl/system"]),
    "with_exr": ("SHEAF_WITH_EXR", ["openexr/[>=3.1 <4]"]),
    "with_libjpeg": ("SHEAF_WITH_LIBJPEG", ["libjpeg-turbo/[>=2.1 <4]"]),
    "with_spng": ("SHEAF_WITH_SPNG", ["libspng/[>=0.7 <1]"]),
    "with_tiff": ("SHEAF_WITH_TIFF", ["libtiff/[>=4.5 <5]"]),
    "with_tool": ("SHEAF_BUILD_CLI", ["cli11/[>=2.1 <3]"]),
    "with_webp": ("SHEAF_WITH_WEBP", ["libwebp/[>=1.2 <2]"]),
    "with_zip": ("SHEAF_WITH_ZIP", ["libzip/[>=1.7 <2]"]),
    "with_zstd": ("SHEAF_WITH_ZSTD", ["zstd/[>=1.5 <2]"]),
}


class Sheaf(ConanFile):
    name = "sheaf"
    version = "0.1.0"
    description = "A fast C++20 rendering library"
    license = "MIT"
    package_type = "library"
    # Conan replaces these two descriptions with objects that hold the values.
    settings: Any = "os", "arch", "compiler", "build_type"
    options: ClassVar[Any] = {name: [True, False] for name in ["shared", *OPTIONAL]}
    default_options: ClassVar[dict[str, bool]] = {
        "shared": False,
        "with_3mf": True,
        "with_assimp": True,
        "with_avif": False,
        "with_cad": False,
        "with_draco": True,
        "with_egl": True,
        "with_exr": False,
        "with_libjpeg": False,
        "with_spng": False,
        "with_tiff": False,
        "with_tool": False,
        "with_webp": True,
        "with_zip": True,
        "with_zstd": False,
    }

    def export_sources(self) -> None:
        checkout = Path(self.recipe_folder).parents[1]
        for pattern in "CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "plugins/*", "shaders/*", "src/*":
            copy(self, pattern, checkout, self.export_sources_folder, excludes=["build"])

    def config_options(self) -> None:
        if self.settings.os != "Linux":
            self.options.with_egl = False

    def requirements(self) -> None:
        self.requires("glm/[>=0.9.9.8 <2]", transitive_headers=True, transitive_libs=True)
        self.requires("fast_float/[>=3.9 <9]")
        self.requires("libdeflate/[>=1.14 <2]")
        self.requires("meshoptimizer/[>=0.18 <2]")
        self.requires("nlohmann_json/[>=3.11 <4]")
        self.requires("simdjson/[>=3 <5]")
        self.requires("utf8proc/[>=2.8 <3]")
        # The version that Assimp's recipe pins.
        self.requires("stb/cci.20230920")
        chosen = [references for option, (_, references) in OPTIONAL.items() if self.options.get_safe(option)]
        for reference in sorted({reference for references in chosen for reference in references}):
            self.requires(reference)

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        CMakeDeps(self).generate()
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["CMAKE_UNITY_BUILD"] = True
        for option, (variable, _) in OPTIONAL.items():
            toolchain.cache_variables[variable] = bool(self.options.get_safe(option))
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        folder = Path(self.package_folder)
        copy(self, "LICENSE", self.source_folder, folder / "licenses")
        rmdir(self, folder / "lib" / "cmake")
        rmdir(self, folder / "share")

    def package_info(self) -> None:
        self.cpp_info.libs = ["sheaf"]
        if self.options.with_cad:
            self.cpp_info.libs = ["sheaf_cad", "sheaf"]
            self.cpp_info.defines = [f'SHEAF_CAD_READER="{self.package_folder}/bin/sheaf-cad-reader"']
            self.cpp_info.set_property("cmake_target_aliases", ["sheaf::cad"])
        if self.settings.os == "Linux":
            self.cpp_info.system_libs = ["dl", "m", "pthread"]
        elif self.settings.os == "Windows":
            self.cpp_info.system_libs = ["gdi32", "opengl32", "user32"]
        elif self.settings.os == "Macos":
            self.cpp_info.frameworks = ["OpenGL"]
