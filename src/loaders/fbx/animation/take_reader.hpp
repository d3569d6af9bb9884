#pragma once

#include "loaders/fbx/animation/take.hpp"

namespace sheaf::fbx {

/// Reads a file's takes one at a time, since their keys take more memory than what is made of them.
class TakeReader {
public:
    explicit TakeReader(const Document& document);

    [[nodiscard]] std::size_t count() const { return stacks_.empty() ? listed_.size() : stacks_.size(); }
    [[nodiscard]] Take read(std::size_t index) const;

private:
    void readStack(const Object& stack, Take& take) const;
    void readLayer(const Object& layer, Take& take) const;
    [[nodiscard]] PropertyCurves readCurveNode(const Object& node) const;
    void readListed(const Record& listed, Take& take) const;
    [[nodiscard]] PropertyCurves readChannel(const Record& channel) const;

    const Document& document_;
    KeyReader keys_;
    /// FBX 7 has a stack of layers for each take. FBX 6 lists them, with their keys, in a section of their own.
    std::vector<const Object*> stacks_;
    std::vector<const Record*> listed_;
};

} // namespace sheaf::fbx
