#pragma once

#include "loaders/common/mesh_repair.hpp"

#include <limits>

namespace sheaf::three_mf {

/// 3MF gives colours and UVs to corners. This gives them to vertices, and copies a vertex where its corners differ.
class VertexCopies {
public:
    VertexCopies(MeshData& mesh, const LoadContext& context) : mesh_(mesh), context_(context) {}

    /// `vertex` or a copy of it, with this colour and UV.
    [[nodiscard]] std::uint32_t with(std::uint32_t vertex, const glm::vec4& color, const glm::vec2& uv) {
        if (latest_.empty()) start();
        // A few copies are enough to look at, and keep a fan of many colours from taking quadratic time.
        std::uint32_t copy = latest_[vertex];
        for (int looked = 0; copy != none && looked < 4; ++looked, copy = earlier_[copy])
            if (mesh_.colors[copy] == color && mesh_.uvs[0][copy] == uv) return copy;

        copy = latest_[vertex] == none ? vertex : add(mesh_.positions[vertex]);
        mesh_.colors[copy] = color;
        mesh_.uvs[0][copy] = uv;
        earlier_[copy] = latest_[vertex];
        return latest_[vertex] = copy;
    }

    /// A new white vertex.
    [[nodiscard]] std::uint32_t add(glm::vec3 position) {
        checkMeshSize(mesh_.positions.size() + 1, context_);
        mesh_.positions.push_back(position);
        if (!latest_.empty()) growAttributes();
        return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
    }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    void start() {
        latest_.assign(mesh_.positions.size(), none);
        growAttributes();
    }
    void growAttributes() {
        mesh_.colors.resize(mesh_.positions.size(), glm::vec4(1));
        mesh_.uvs[0].resize(mesh_.positions.size(), glm::vec2(0));
        earlier_.resize(mesh_.positions.size(), none);
    }

    MeshData& mesh_;
    const LoadContext& context_;
    /// For each vertex of the file its latest copy, and for each copy the one before it.
    std::vector<std::uint32_t> latest_, earlier_;
};

} // namespace sheaf::three_mf
