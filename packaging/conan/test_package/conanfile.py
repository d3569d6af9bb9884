"""Builds tests/consumer against the package, and runs it."""

from pathlib import Path

from conan import ConanFile
from conan.tools.build import can_run
from conan.tools.cmake import CMake, cmake_layout


class SheafTest(ConanFile):
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeDeps", "CMakeToolchain"

    def requirements(self) -> None:
        self.requires(self.tested_reference_str)

    def layout(self) -> None:
        cmake_layout(self)

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure(build_script_folder=str(Path(self.recipe_folder).parents[2] / "tests" / "consumer"))
        cmake.build()

    def test(self) -> None:
        # The program renders with no display.
        if can_run(self) and self.dependencies["sheaf"].options.with_egl:
            self.run(str(Path(self.cpp.build.bindir).resolve() / "consumer"), env="conanrun")
