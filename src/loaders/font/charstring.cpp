#include "loaders/font/charstring.hpp"

#include <utility>

namespace sheaf {
namespace {

class CharstringRunner {
public:
    CharstringRunner(const Subroutines& subroutines, float unit, FontEffort& effort)
        : subroutines_(subroutines), unit_(unit), effort_(effort) {}

    GlyphShape draw(FontBytes code) {
        code_ = code;
        run(0);
        closeContour();
        return std::move(shape_);
    }

private:
    /// In a name, H and V are the directions in which lines or curves start and end.
    enum Operator {
        HStem = 1,
        VStem = 3,
        VMove = 4,
        Lines = 5,
        HLines = 6,
        VLines = 7,
        Curves = 8,
        CallLocal = 10,
        Return = 11,
        Escape = 12,
        EndGlyph = 14,
        HStemMasked = 18,
        HintMask = 19,
        CounterMask = 20,
        Move = 21,
        HMove = 22,
        VStemMasked = 23,
        CurvesThenLine = 24,
        LinesThenCurve = 25,
        VVCurves = 26,
        HHCurves = 27,
        ShortNumber = 28,
        CallGlobal = 29,
        VHCurves = 30,
        HVCurves = 31,
        FixedNumber = 255,
        DotSection = cffEscape,
        HFlex = cffEscape + 34,
        Flex,
        HFlex1,
        Flex1,
    };

    void run(int depth) {
        while (!code_.empty() && !hasEnded_) {
            effort_.spend(1);
            const int first = code_.u8();
            if (first == Return) return;
            if (first == FixedNumber) {
                push(static_cast<float>(code_.read<std::int32_t>()) / 65536);
            } else if (first == ShortNumber || first > HVCurves) {
                push(static_cast<float>(readCffInteger(first, code_)));
            } else if (first == CallLocal || first == CallGlobal) {
                call(first == CallLocal ? subroutines_.local : subroutines_.global, depth);
            } else {
                obey(first == Escape ? cffEscape + code_.u8() : first);
                count_ = used_ = 0;
            }
        }
    }

    void call(const CffIndex& list, int depth) {
        constexpr int deepest = 16;
        if (depth >= deepest) code_.damaged("has a subroutine that calls itself");
        // The numbers are shifted, so that many are short.
        const int shift = list.size() < 1240 ? 107 : list.size() < 33900 ? 1131 : 32768;
        const FontBytes caller = std::exchange(code_, list[static_cast<int>(pop()) + shift]);
        run(depth + 1);
        code_ = caller;
    }

    // The first operator may have the glyph's width before its arguments, so those that can be first count from the
    // end.
    void obey(int command) {
        switch (command) {
        case HStem:
        case VStem:
        case HStemMasked:
        case VStemMasked: stemCount_ += count_ / 2; return;
        case HintMask:
        case CounterMask:
            stemCount_ += count_ / 2;
            code_.take((stemCount_ + 7) / 8);
            return;
        case Move: {
            const float y = pop(), x = pop();
            return move({x, y});
        }
        case HMove: return move({pop(), 0});
        case VMove: return move({0, pop()});
        case Lines: return linesLeaving(0);
        case HLines:
        case VLines:
            for (bool isAcross = command == HLines; left() > 0; isAcross = !isAcross) line(along(isAcross, next()));
            return;
        case Curves: return curvesLeaving(0);
        case CurvesThenLine: curvesLeaving(2); return linesLeaving(0);
        case LinesThenCurve: linesLeaving(6); return curvesLeaving(0);
        case HHCurves:
        case VVCurves: return parallelCurves(command == HHCurves);
        case HVCurves:
        case VHCurves: return turningCurves(command == HVCurves);
        case Flex: return curvesLeaving(1);
        case HFlex:
        case HFlex1: return levelFlex(command == HFlex1);
        case Flex1: return closingFlex();
        case DotSection: return;
        case EndGlyph:
            if (count_ >= 4) refuse("accents that endchar joins");
            hasEnded_ = true;
            return;
        default:
            if (command < cffEscape) code_.damaged("has an unknown operator");
            refuse("arithmetic in its glyphs");
        }
    }

    [[noreturn]] static void refuse(std::string_view what) {
        fail(ErrorCode::Unsupported, "the font has ", what, ", which OpenType has given up; convert it to TrueType");
    }

    void linesLeaving(std::size_t arguments) {
        while (left() > arguments) line(nextPair());
    }

    void curvesLeaving(std::size_t arguments) {
        while (left() > arguments) {
            const glm::vec2 first = nextPair(), second = nextPair(), third = nextPair();
            curve(first, second, third);
        }
    }

    /// Each starts and ends in one direction, except that the first may start askew.
    void parallelCurves(bool isAcross) {
        glm::vec2 askew = along(!isAcross, left() % 2 == 1 ? next() : 0);
        for (; left() > 0; askew = {}) {
            const glm::vec2 first = along(isAcross, next()), second = nextPair(), third = along(isAcross, next());
            curve(first + askew, second, third);
        }
    }

    /// Each turns by a right angle, except that the last may end askew.
    void turningCurves(bool isAcross) {
        for (; left() > 0; isAcross = !isAcross) {
            const glm::vec2 first = along(isAcross, next()), second = nextPair(), third = along(!isAcross, next());
            curve(first, second, third + along(isAcross, left() == 1 ? next() : 0));
        }
    }

    /// Two curves that meet level, and end at the height where they began.
    void levelFlex(bool hasSlopedEnds) {
        const auto nextOfEnd = [&] { return hasSlopedEnds ? nextPair() : along(true, next()); };
        const float startHeight = pen_.y;
        const glm::vec2 first = nextOfEnd(), second = nextPair(), third = along(true, next());
        curve(first, second, third);
        const glm::vec2 fourth = along(true, next()), fifth = nextOfEnd(), sixth = along(true, next());
        const glm::vec2 back(0, startHeight - pen_.y - fifth.y);
        if (hasSlopedEnds)
            curve(fourth, fifth, sixth + back);
        else
            curve(fourth, fifth + back, sixth);
    }

    /// Two curves that end level with their start, or right above or below it.
    void closingFlex() {
        const glm::vec2 start = pen_;
        curvesLeaving(5);
        const glm::vec2 first = nextPair(), second = nextPair(), gone = pen_ + first + second - start;
        const bool isAcross = std::abs(gone.x) > std::abs(gone.y);
        curve(first, second, along(isAcross, next()) - along(!isAcross, isAcross ? gone.y : gone.x));
    }

    void move(const glm::vec2& step) {
        closeContour();
        start_ = pen_ += step;
    }
    void closeContour() {
        if (pen_ != start_) shape_.addLine(pen_ * unit_, start_ * unit_);
    }
    void line(const glm::vec2& step) {
        const glm::vec2 from = std::exchange(pen_, pen_ + step);
        shape_.addLine(from * unit_, pen_ * unit_);
    }
    void curve(const glm::vec2& first, const glm::vec2& second, const glm::vec2& third) {
        const glm::vec2 from = std::exchange(pen_, pen_ + first + second + third);
        shape_.addCubic(from * unit_, (from + first) * unit_, (from + first + second) * unit_, pen_ * unit_);
    }

    static glm::vec2 along(bool isAcross, float length) {
        return isAcross ? glm::vec2(length, 0) : glm::vec2(0, length);
    }

    void push(float number) {
        if (count_ == stack_.size()) code_.damaged("has an operator with too many arguments");
        stack_[count_++] = number;
    }
    [[nodiscard]] std::size_t left() const { return count_ - used_; }
    void requireArgument() const {
        if (left() == 0) code_.damaged("has an operator with too few arguments");
    }
    float pop() {
        requireArgument();
        return stack_[--count_];
    }
    float next() {
        requireArgument();
        return stack_[used_++];
    }
    glm::vec2 nextPair() {
        const float x = next(), y = next();
        return {x, y};
    }

    Subroutines subroutines_;
    float unit_;
    FontEffort& effort_;
    FontBytes code_;
    /// The format allows 48 arguments, and some fonts take more.
    std::array<float, 512> stack_;
    std::size_t count_ = 0, used_ = 0, stemCount_ = 0;
    glm::vec2 pen_{0}, start_{0};
    bool hasEnded_ = false;
    GlyphShape shape_;
};

} // namespace

CffIndex CffIndex::read(FontBytes& bytes) {
    CffIndex index;
    index.count_ = bytes.u16();
    if (index.count_ == 0) return index;
    index.offsetSize_ = bytes.u8();
    if (index.offsetSize_ < 1 || index.offsetSize_ > 4) bytes.damaged("has a list with offsets of no known size");
    index.offsets_ = bytes.take((index.count_ + 1) * index.offsetSize_);
    index.data_ = bytes.take(index.offsetOf(index.count_));
    return index;
}

std::uint32_t CffIndex::offsetOf(int index) const {
    FontBytes bytes = offsets_.from(index * offsetSize_);
    std::uint32_t offset = 0;
    for (int i = 0; i < offsetSize_; ++i) offset = offset << 8 | bytes.u8();
    return offset - 1;
}

FontBytes CffIndex::operator[](int index) const {
    if (index < 0 || index >= count_) data_.named("CFF").damaged("names a glyph or subroutine that it lacks");
    return data_.from(offsetOf(index)).take(offsetOf(index + 1) - offsetOf(index));
}

int readCffInteger(int first, FontBytes& bytes) {
    if (first == 28) return bytes.i16();
    if (first <= 246) return first - 139;
    if (first <= 250) return (first - 247) * 256 + bytes.u8() + 108;
    return -(first - 251) * 256 - bytes.u8() - 108;
}

GlyphShape runCharstring(FontBytes code, const Subroutines& subroutines, float unit, FontEffort& effort) {
    return CharstringRunner(subroutines, unit, effort).draw(code);
}

} // namespace sheaf
