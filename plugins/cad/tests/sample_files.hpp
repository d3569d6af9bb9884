#pragma once

#include "loaders/import_fixture.hpp"

#include <sheaf/cad/cad_loaders.hpp>

// Files that OpenCASCADE writes for the tests. Lengths are in millimetres, and Z is up.
namespace sheaf::test {

struct CadFixture : ImportFixture {
    CadFixture() { addCadLoaders(resources); }
};

enum class CadSample {
    /// "Block", from the origin to (10, 20, 30), in sRGB grey 0.5, but red on top.
    Block,
    /// "Cart" holds "Axle" at x = 100, which holds the green cube "Wheel", 10 wide, with no name at the origin and as
    /// "Left" at y = 50, turned a quarter about Z. Beside the axle it holds "Gehäuse", a block.
    Cart,
    /// Of radius 10, about the origin.
    Ball,
    /// A curve alone, of radius 10, about the Z axis.
    Ring,
    /// A cube that is 0.1 wide, 10 km out along X.
    FarCube,
};

/// `unit` is that of the file, as OpenCASCADE calls it.
[[nodiscard]] std::string stepOf(CadSample sample, const char* unit = "MM");
[[nodiscard]] std::string igesOf(CadSample sample, const char* unit = "MM");
/// Writes the assembly to `file`, and each part to a file of its own beside it.
void writeStepFiles(CadSample sample, const std::filesystem::path& file);

} // namespace sheaf::test
