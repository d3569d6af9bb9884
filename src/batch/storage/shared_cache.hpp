#pragma once

#include <map>
#include <memory>

namespace sheaf {

/// One shared value per key, made on first use and destroyed with its last user. It must outlive its values.
template <class Key, class Value>
class SharedCache {
public:
    SharedCache() = default;
    SharedCache(const SharedCache&) = delete;
    SharedCache& operator=(const SharedCache&) = delete;

    /// `arguments` go to the value's constructor if there is none for `key` yet.
    template <class... Arguments>
    std::shared_ptr<Value> acquire(const Key& key, Arguments&&... arguments) {
        if (const auto found = entries_.find(key); found != entries_.end()) return found->second.lock();
        const auto holder = std::make_shared<Holder>(std::forward<Arguments>(arguments)...);
        std::shared_ptr<Value> value(holder, &holder->value);
        holder->entry = entries_.emplace(key, value).first;
        holder->entries = &entries_;
        return value;
    }

    /// Visits the values in the order of their keys.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const auto& [key, value] : entries_) visit(*value.lock());
    }
    /// The same from `first` on, until `visit` returns false.
    template <class Visit>
    void forEachFrom(const Key& first, const Visit& visit) const {
        for (auto entry = entries_.lower_bound(first); entry != entries_.end(); ++entry)
            if (!visit(*entry->second.lock())) return;
    }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    using Entries = std::map<Key, std::weak_ptr<Value>>;

    struct Holder {
        template <class... Arguments>
        explicit Holder(Arguments&&... arguments) : value(std::forward<Arguments>(arguments)...) {}
        Holder(const Holder&) = delete;
        Holder& operator=(const Holder&) = delete;
        ~Holder() {
            if (entries) entries->erase(entry);
        }

        Value value;
        Entries* entries = nullptr;
        typename Entries::iterator entry;
    };

    Entries entries_;
};

} // namespace sheaf
