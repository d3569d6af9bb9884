#pragma once

#include <cstdint>
#include <vector>

namespace sheaf {

/// Numbered lists of numbered items, such as the instances of each part. An item is in at most one list, and goes in
/// or out in constant time.
class IndexLists {
public:
    void add(std::uint32_t list, std::uint32_t item) {
        if (list >= firsts_.size()) firsts_.resize(list + 1, none);
        if (item >= links_.size()) links_.resize(item + 1);
        links_[item] = {none, firsts_[list]};
        if (firsts_[list] != none) links_[firsts_[list]].previous = item;
        firsts_[list] = item;
    }

    void remove(std::uint32_t list, std::uint32_t item) {
        const auto [previous, next] = links_[item];
        (previous == none ? firsts_[list] : links_[previous].next) = next;
        if (next != none) links_[next].previous = previous;
    }

    [[nodiscard]] bool isEmpty(std::uint32_t list) const { return firstOf(list) == none; }

    /// `visit` may remove the item that it is given.
    template <class Visit>
    void forEach(std::uint32_t list, const Visit& visit) const {
        for (std::uint32_t item = firstOf(list); item != none;) {
            const std::uint32_t next = links_[item].next;
            visit(item);
            item = next;
        }
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    struct Link {
        std::uint32_t previous, next;
    };

    [[nodiscard]] std::uint32_t firstOf(std::uint32_t list) const {
        return list < firsts_.size() ? firsts_[list] : none;
    }

    std::vector<std::uint32_t> firsts_;
    std::vector<Link> links_;
};

} // namespace sheaf
