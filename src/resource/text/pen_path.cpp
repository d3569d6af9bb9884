#include "resource/text/pen_path.hpp"

#include "core/real_numbers.hpp"
#include "core/text.hpp"

namespace sheaf {
namespace {

class PenTracer {
public:
    explicit PenTracer(std::string_view path) : rest_(path) {}

    GlyphShape trace() {
        char command = 0;
        while (skipSpaces()) {
            if (rest_.front() >= 'A') {
                command = rest_.front();
                rest_.remove_prefix(1);
            }
            obey(command);
            if (command == 'M') command = 'L';
        }
        return std::move(shape_);
    }

private:
    void obey(char command) {
        const glm::vec2 first = point();
        if (command == 'M') {
            pen_ = first;
        } else if (command == 'L') {
            shape_.addLine(pen_, first);
            pen_ = first;
        } else if (command == 'C') {
            const glm::vec2 second = point(), end = point();
            shape_.addCubic(pen_, first, second, end);
            pen_ = end;
        } else if (command == 'A') {
            const glm::vec2 radii = point();
            const float from = number(), to = number();
            addArc(first, radii, from, to);
        } else if (command == 'O') {
            addArc(first, point(), 0, 360);
        } else {
            addArc(first, glm::vec2(0.014f), 0, 360);
        }
    }

    void addArc(const glm::vec2& center, const glm::vec2& radii, float fromDegrees, float toDegrees) {
        // A quadratic curve stays within a third of a percent of an eighth of a circle.
        const float pieces = std::ceil(std::abs(toDegrees - fromDegrees) / 45);
        const float step = glm::radians(toDegrees - fromDegrees) / pieces;
        const auto offsetAt = [&](float piece) {
            const float angle = glm::radians(fromDegrees) + step * piece;
            return radii * glm::vec2(std::cos(angle), std::sin(angle));
        };
        pen_ = center + offsetAt(0);
        for (int piece = 0; piece < static_cast<int>(pieces); ++piece) {
            const glm::vec2 control = center + offsetAt(static_cast<float>(piece) + 0.5f) / std::cos(step / 2);
            shape_.curves.push_back({pen_, control, center + offsetAt(static_cast<float>(piece) + 1)});
            pen_ = shape_.curves.back().to;
        }
    }

    /// Returns whether anything is left.
    bool skipSpaces() {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        return !rest_.empty();
    }

    float number() {
        skipSpaces();
        double value = 0;
        const char* end = parseReal(rest_.data(), rest_.data() + rest_.size(), value);
        if (!end) fail(ErrorCode::InvalidData, "a path of the built-in font lacks a number at \"", rest_, '"');
        rest_.remove_prefix(end - rest_.data());
        return static_cast<float>(value);
    }

    glm::vec2 point() {
        const float x = number(), y = number();
        return glm::vec2(x, y) / 100.f;
    }

    std::string_view rest_;
    GlyphShape shape_;
    glm::vec2 pen_{0};
};

} // namespace

GlyphShape tracePenPath(std::string_view path) {
    return PenTracer(path).trace();
}

} // namespace sheaf
