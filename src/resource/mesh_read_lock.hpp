#pragma once

#include <sheaf/resource/mesh.hpp>

namespace sheaf {

/// For a thread that reads a mesh's data in the background: changes to the mesh wait for as long as this lives.
class MeshReadLock {
public:
    explicit MeshReadLock(const Mesh& mesh) : lock_(mesh.changing_) {}

private:
    std::scoped_lock<std::mutex> lock_;
};

} // namespace sheaf
