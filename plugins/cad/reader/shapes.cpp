#include "reader/shapes.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRepBndLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GCPnts_TangentialDeflection.hxx>
#include <Precision.hxx>
#include <RWMesh_FaceIterator.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <XCAFDoc_ShapeTool.hxx>

#include <array>
#include <map>

namespace sheaf::cad {
namespace {

glm::dvec3 toVector(const gp_XYZ& point) {
    return {point.X(), point.Y(), point.Z()};
}

/// The centre of a part that lies far out, as in a plant or a ship, where floats would lose its detail. Otherwise zero.
glm::dvec3 originOf(const TopoDS_Shape& shape) {
    Bnd_Box box;
    BRepBndLib::Add(shape, box);
    if (box.IsVoid() || box.IsOpen()) return glm::dvec3(0);
    const glm::dvec3 center = (toVector(box.CornerMin().XYZ()) + toVector(box.CornerMax().XYZ())) / 2.0;
    return glm::length(center) > 100 * std::sqrt(box.SquareExtent()) ? center : glm::dvec3(0);
}

void addFace(const RWMesh_FaceIterator& face, const glm::dvec3& origin, Patch& patch) {
    const auto first = static_cast<std::uint32_t>(patch.positions.size());
    for (int node = face.NodeLower(); node <= face.NodeUpper(); ++node) {
        patch.positions.emplace_back(toVector(face.NodeTransformed(node).XYZ()) - origin);
        patch.normals.emplace_back(toVector(face.NormalTransformed(node).XYZ()));
    }
    for (int triangle = face.ElemLower(); triangle <= face.ElemUpper(); ++triangle)
        for (int corner = 1; corner <= 3; ++corner)
            patch.indices.push_back(first + face.TriangleOriented(triangle).Value(corner) - face.NodeLower());
}

void addCurves(const TopoDS_Shape& whole, const Fineness& fineness, Shape& shape) {
    Patch patch{.isLines = true};
    for (TopExp_Explorer edges(whole, TopAbs_EDGE); edges.More(); edges.Next()) {
        const TopoDS_Edge& edge = TopoDS::Edge(edges.Current());
        if (BRep_Tool::Degenerated(edge) || !BRep_Tool::IsGeometric(edge)) continue;
        const BRepAdaptor_Curve curve(edge);
        if (Precision::IsInfinite(curve.FirstParameter()) || Precision::IsInfinite(curve.LastParameter())) continue;
        const GCPnts_TangentialDeflection points(curve, fineness.radians, fineness.millimeters);
        for (int point = 1; point <= points.NbPoints(); ++point) {
            const auto index = static_cast<std::uint32_t>(patch.positions.size());
            if (point > 1) patch.indices.insert(patch.indices.end(), {index - 1, index});
            patch.positions.emplace_back(toVector(points.Value(point).XYZ()) - shape.origin);
        }
    }
    if (!patch.indices.empty()) shape.patches.push_back(std::move(patch));
}

} // namespace

glm::vec4 toLinear(const Quantity_ColorRGBA& color) {
    return {color.GetRGB().Red(), color.GetRGB().Green(), color.GetRGB().Blue(), color.Alpha()};
}

MeshedShape meshShape(const TDF_Label& part, const Fineness& fineness) {
    MeshedShape result;
    // The node has the part's own location.
    const TopoDS_Shape whole = XCAFDoc_ShapeTool::GetShape(part).Located({});
    if (whole.IsNull()) return result;
    Shape& shape = result.shape;
    shape.origin = originOf(whole);
    for (TopExp_Explorer faces(whole, TopAbs_FACE); faces.More(); faces.Next()) ++result.lostFaces;
    if (result.lostFaces == 0) {
        addCurves(whole, fineness, shape);
        return result;
    }

    const BRepMesh_IncrementalMesh mesher(whole, fineness.millimeters, false, fineness.radians, fineness.isParallel);
    std::map<std::array<float, 4>, std::size_t> patchOfColor;
    for (RWMesh_FaceIterator face(part, {}, true); face.More(); face.Next()) {
        if (face.NbTriangles() == 0) continue;
        --result.lostFaces;
        const Color color = face.HasFaceColor() ? Color(toLinear(face.FaceColor())) : std::nullopt;
        const glm::vec4 key = color.value_or(glm::vec4(-1));
        const auto [entry, isNew] = patchOfColor.try_emplace({key.r, key.g, key.b, key.a}, shape.patches.size());
        if (isNew) shape.patches.push_back({color});
        addFace(face, shape.origin, shape.patches[entry->second]);
    }
    return result;
}

} // namespace sheaf::cad
