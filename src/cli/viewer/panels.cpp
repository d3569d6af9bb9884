#include "panels.hpp"

#include <imgui.h>

#include <cmath>

namespace sheaf::cli {
namespace {

/// Deeper nodes and later siblings are reached by clicking them in the picture.
constexpr int deepestShown = 64;
constexpr std::size_t mostSiblingsShown = 2000;

/// A name from a file is never a label, in which ImGui gives "##" a meaning.
bool selectable(int id, const std::string& text, bool isSelected) {
    ImGui::PushID(id);
    const bool isClicked = ImGui::Selectable("##row", isSelected);
    ImGui::SameLine();
    ImGui::TextUnformatted(text.empty() ? "(no name)" : text.c_str());
    ImGui::PopID();
    return isClicked;
}

void showNode(Document& document, NodeId node, int depth) {
    const std::vector<NodeId> children = document.scene.children(node);
    int flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth;
    if (depth < 4) flags |= ImGuiTreeNodeFlags_DefaultOpen;
    if (children.empty() || depth == deepestShown) flags |= ImGuiTreeNodeFlags_Leaf;
    if (document.selection.contains(node)) flags |= ImGuiTreeNodeFlags_Selected;

    const std::string& name = document.scene.name(node);
    ImGui::PushID(static_cast<int>(node.index));
    const bool isOpen = ImGui::TreeNodeEx("node", flags, "%s", name.empty() ? "(no name)" : name.c_str());
    if (ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen()) document.select({node});
    if (isOpen) {
        for (std::size_t i = 0; depth < deepestShown && i < std::min(children.size(), mostSiblingsShown); ++i)
            showNode(document, children[i], depth + 1);
        if (children.size() > mostSiblingsShown)
            ImGui::TextDisabled("and %zu more", children.size() - mostSiblingsShown);
        ImGui::TreePop();
    }
    ImGui::PopID();
}

void showTimeline(Document& document, const ModelData& model) {
    if (selectable(-1, "Rest pose", document.animation < 0)) document.play(-1);
    for (int i = 0; i < std::ssize(model.animations); ++i)
        if (selectable(i, model.animations[i].name, document.animation == i)) document.play(i);
    if (!document.playback) return;

    const Animation& animation = model.animations[document.animation];
    Playback values = document.scene.playback(document.playback);
    const double length = std::max(animation.end - animation.begin, 1e-6f), since = values.time - animation.begin;
    auto time = static_cast<float>(since > length ? animation.begin + std::fmod(since, length) : values.time);
    auto speed = static_cast<float>(values.speed);
    ImGui::BeginGroup();
    if (ImGui::SliderFloat("time", &time, animation.begin, animation.end, "%.2f s"))
        values = {time, speed, 1, true, true};
    if (ImGui::SliderFloat("speed", &speed, 0, 3, "%.2f")) values.speed = speed;
    ImGui::Checkbox("paused (Space)", &values.paused);
    ImGui::EndGroup();
    // Any change to the scene starts refinement again.
    if (ImGui::IsItemEdited()) document.scene.setPlayback(document.playback, values);
}

void showVariants(Document& document, const ModelData& model) {
    const std::string current = document.scene.style(document.root).variant;
    ImGui::PushID("variants");
    if (selectable(-1, "Default", current.empty())) document.setVariant({});
    for (int i = 0; i < std::ssize(model.variants); ++i)
        if (selectable(i, model.variants[i], model.variants[i] == current)) document.setVariant(model.variants[i]);
    ImGui::PopID();
}

void showStatistics(Document& document, const Statistics& drawn) {
    ImGui::Text("%s", document.engine.renderer().capabilities().api.c_str());
    for (const auto& [name, count] :
         {std::pair("draw calls", drawn.drawCalls), {"instances", drawn.instances}, {"triangles", drawn.triangles}})
        ImGui::Text("%-19s %s", name, std::to_string(count).c_str());
    ImGui::TextDisabled("%-19s %6s %6s", "milliseconds", "CPU", "GPU");
    for (const PassTime& pass : document.engine.passTimes()) {
        ImGui::Text("%-19s %6.2f", std::string(pass.name).c_str(), pass.cpu);
        if (!pass.gpu) continue;
        ImGui::SameLine();
        ImGui::Text("%6.2f", *pass.gpu);
    }
}

bool section(const char* title) {
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

void beginColumn(const char* name, float left, float width) {
    ImGui::SetNextWindowPos({left, 0});
    ImGui::SetNextWindowSize({width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PushItemWidth(0.55f * width);
}

} // namespace

glm::ivec2 showPanels(Document& document, const Statistics& drawn) {
    const float total = ImGui::GetIO().DisplaySize.x, line = ImGui::GetFontSize();
    const glm::vec2 widths = glm::floor(glm::min(glm::vec2(20, 26) * line, total / 3));
    const auto model = document.model();

    beginColumn("scene", 0, widths[0]);
    if (section("Picture")) showPicture(document);
    if (section("Section")) showSection(document);
    if (ImGui::CollapsingHeader("Drawing")) showDrawing(document);
    if (model && ImGui::CollapsingHeader("Colour map")) showColorMap(document);
    if (model && hasPoints(*model) && section("Points")) showPoints(document);
    if (ImGui::CollapsingHeader("Light")) showLight(document);
    if (ImGui::CollapsingHeader("Lens")) showLens(document);
    if (section("Statistics")) showStatistics(document, drawn);
    if (model && !model->data().animations.empty() && section("Animation")) showTimeline(document, model->data());
    if (model && !model->data().variants.empty() && section("Variants")) showVariants(document, model->data());
    if (model && section("Nodes")) showNode(document, document.root, 0);
    ImGui::End();

    beginColumn("selection", total - widths[1], widths[1]);
    if (section("Selection")) showSelection(document);
    if (section("Material")) showMaterial(document);
    ImGui::Separator();
    if (document.loadingModel) {
        ImGui::ProgressBar(document.loadingModel->progress());
        if (ImGui::Button("Cancel")) document.loadingModel->cancel();
    }
    ImGui::TextWrapped("%s",
                       document.message.empty() ? "Drop a model or an HDR image here." : document.message.c_str());
    ImGui::End();
    return widths;
}

} // namespace sheaf::cli
