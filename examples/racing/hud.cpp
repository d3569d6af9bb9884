#include "hud.hpp"

#include <array>
#include <cstdio>

namespace racing {
namespace {

using Anchor = sheaf::TextAnchor;

constexpr float hudMargin = 22;
constexpr glm::vec4 panelColor(0.004f, 0.007f, 0.016f, 0.92f), dimColor(0.55f, 0.62f, 0.72f, 1);
constexpr glm::vec4 accentColor(1, 0.5f, 0.02f, 1);

sheaf::TextStyle captionStyle(Anchor anchor = Anchor::BaselineLeft) {
    return {.size = 13, .color = dimColor, .anchor = anchor, .boldness = 0.03f};
}

sheaf::TextStyle figureStyle(float size, Anchor anchor, const glm::vec4& color = glm::vec4(1)) {
    return {.size = size, .color = color, .anchor = anchor, .boldness = 0.05f};
}

std::string clockText(float seconds) {
    const auto hundredths = static_cast<int>(seconds * 100);
    std::array<char, 24> text{};
    std::snprintf(text.data(), text.size(), "%d:%02d.%02d", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
    return text.data();
}

void drawStanding(sheaf::Overlay& overlay, const glm::vec2& corner, const Race& race) {
    const std::string rank = std::to_string(race.rank()) + "/" + std::to_string(race.racers().size());
    overlay.rectangle({corner, {190, 78}}, {.color = panelColor, .cornerRadius = 12});
    overlay.text("POSITION", corner + glm::vec2(16, 25), captionStyle());
    overlay.text(rank, corner + glm::vec2(16, 63), figureStyle(38, Anchor::BaselineLeft, accentColor));
    overlay.text("LAP", corner + glm::vec2(174, 25), captionStyle(Anchor::BaselineRight));
    overlay.text(std::to_string(race.lap()), corner + glm::vec2(174, 63), figureStyle(38, Anchor::BaselineRight));
}

void drawTimes(sheaf::Overlay& overlay, const glm::vec2& corner, const Race& race) {
    const std::string best = race.bestLapSeconds() ? clockText(*race.bestLapSeconds()) : "–";
    overlay.rectangle({corner, {190, 78}}, {.color = panelColor, .cornerRadius = 12});
    overlay.text("TIME", corner + glm::vec2(16, 35), captionStyle());
    overlay.text(clockText(race.lapSeconds()), corner + glm::vec2(174, 35), figureStyle(26, Anchor::BaselineRight));
    overlay.text("BEST", corner + glm::vec2(16, 63), captionStyle());
    overlay.text(best, corner + glm::vec2(174, 63), figureStyle(18, Anchor::BaselineRight, accentColor));
}

void drawMirror(sheaf::Overlay& overlay, const glm::vec2& corner, const HudPictures& pictures) {
    overlay.rectangle({corner - 4.f, mirrorSize + 8.f}, {.color = panelColor, .cornerRadius = 18});
    overlay.sprite(pictures.mirror, {corner, mirrorSize}, {.cornerRadius = 14, .isMirrored = true});
}

void drawMap(sheaf::Overlay& overlay, const glm::vec2& center, const Race& race, const HudPictures& pictures) {
    const float radius = mapSize.x / 2;
    const auto onMap = [&](const glm::vec2& place) {
        return center + (place - Track::center) / Track::radius * radius;
    };
    overlay.circle(center, radius + 4, {.color = panelColor});
    overlay.sprite(pictures.map, {center - radius, mapSize}, {.tint = {0.5f, 0.5f, 0.5f, 1}, .cornerRadius = radius});

    std::array<glm::vec2, 121> loop{};
    const float step = race.track().length() / (loop.size() - 1);
    for (std::size_t i = 0; i < loop.size(); ++i) loop[i] = onMap(race.track().at(step * static_cast<float>(i)).place);
    overlay.polyline(loop, {.color = {0.8f, 0.8f, 0.8f, 1}, .width = 4});

    // Backwards, so that the player is on top.
    for (auto racer = race.racers().rbegin(); racer != race.racers().rend(); ++racer) {
        const float size = &*racer == &race.player() ? 6 : 4;
        overlay.circle(onMap(racer->car.place), size + 1.5f);
        overlay.circle(onMap(racer->car.place), size, {.color = {racer->driver.color, 1}});
    }
}

void drawSpeedometer(sheaf::Overlay& overlay, const glm::vec2& center, const Car& car) {
    constexpr int ticks = 36, kmhPerTick = 5;
    const auto kmh = static_cast<int>(car.speed() * 3.6f);
    overlay.circle(center, 88, {.color = panelColor});
    for (int tick = 0; tick <= ticks; ++tick) {
        const float share = static_cast<float>(tick) / ticks;
        const float angle = glm::radians(135 + 270 * share);
        const glm::vec2 outwards(std::cos(angle), std::sin(angle));
        const glm::vec4 lit = glm::mix(accentColor, glm::vec4(1, 0.02f, 0.01f, 1), share);
        overlay.line(center + 66.f * outwards, center + 77.f * outwards,
                     {.color = tick * kmhPerTick < kmh ? lit : glm::vec4(1, 1, 1, 0.07f), .width = 4.5f});
    }
    overlay.text(std::to_string(kmh), center, figureStyle(52, Anchor::Center));
    overlay.text("km/h", center + glm::vec2(0, 48), captionStyle(Anchor::Baseline));
}

} // namespace

void drawHud(sheaf::Overlay& overlay, float width, const Race& race, const HudPictures& pictures) {
    overlay.clear();
    drawStanding(overlay, glm::vec2(hudMargin), race);
    drawMirror(overlay, {(width - mirrorSize.x) / 2, hudMargin + 4}, pictures);
    drawTimes(overlay, {width - hudMargin - 190, hudMargin}, race);
    drawMap(overlay, {hudMargin + 99, hudHeight - hudMargin - 99}, race, pictures);
    drawSpeedometer(overlay, glm::vec2(width, hudHeight) - hudMargin - 88.f, race.player().car);
}

} // namespace racing
