#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace sheaf {

/// The axis that points up in a file.
enum class UpAxis { Y, Z, X };

/// Choices for one load. Loads of one file with different options are cached apart.
struct LoadOptions {
    /// For formats that declare no unit or up axis, such as STL, OBJ and PLY. A file's own declaration wins.
    double metersPerUnit = 1;
    UpAxis upAxis = UpAxis::Y; ///< For formats that declare none.
    /// Where normals have to be generated, faces that meet at more than this keep a sharp edge.
    float creaseDegrees = 40;
    /// An STL file gives each facet one normal. This welds its facets and smooths them within `creaseDegrees` instead.
    bool smoothStl = false;
    /// Which of a file's several scenes to load, by name or number. Empty takes the file's default.
    std::string scene;
    /// Off, a model's own lights are left out, and their nodes are empty.
    bool lights = true;
    /// An image of more pixels than this is halved as it is decoded, until it fits. Unset, that is 16,384 squared, or
    /// `Limits::imagePixels` where that is more.
    std::optional<std::uint64_t> shrinkImagesTo;
    /// Makes what would be a warning, such as a missing texture, an error.
    bool strict = false;
    /// Runs Assimp in a child process where there is `fork`, so that a damaged file is an error and not a crash.
    bool isolate = true;
    /// Which of an archive's several models to load: its path there, or as much of its end as tells it apart.
    std::string entry;

    /// Compares every field.
    friend bool operator==(const LoadOptions&, const LoadOptions&) = default;
};

/// The largest input that is accepted. Each is checked before the memory is allocated.
struct Limits {
    /// Where addresses have 32 bits, as on the web, the defaults are lower.
    static constexpr bool isRoomy = sizeof(void*) >= 8;

    std::uint64_t fileBytes = std::uint64_t{isRoomy ? 4 : 1} << 30; ///< Of any one file.
    /// Of what one file's compressed, sparse or repeated data expands to.
    std::uint64_t decodedBytes = std::uint64_t{isRoomy ? 8 : 1} << 30;
    int imageSide = 32768; ///< In pixels.
    /// Of any one image, as it is kept.
    std::uint64_t imagePixels = isRoomy ? 16384 * 16384 : 8192 * 8192;
    /// Of vertices, or of indices, in one mesh.
    std::uint64_t meshElements = std::uint64_t{1} << (isRoomy ? 29 : 26);
    /// In one model, after instances are expanded.
    std::uint64_t nodes = 10'000'000;
    /// Of nested structures in a file, and of files that name files.
    int nesting = 256;
    /// The memory that Assimp's or OpenCASCADE's process may take, besides 100 times the size of its files, or 1,000
    /// times if they are compressed. `decodedBytes` bounds the sum.
    std::uint64_t importerBytes = std::uint64_t{512} << 20;
    /// The processor time that it may take, besides 10 seconds for each megabyte, or 100 if they are compressed.
    double importerSeconds = 5;
};

} // namespace sheaf
