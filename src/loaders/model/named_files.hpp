#pragma once

#include <sheaf/core/parallel.hpp>

#include "loaders/json/json_value.hpp"

#include <map>

namespace sheaf {

/// The files of one type that a `.model` names. Each is loaded once, and all of them in parallel.
template <class Resource>
class NamedFiles {
public:
    /// `target` must stay where it is until `load`.
    void want(const JsonValue& name, std::shared_ptr<Resource>& target) { targets_[name.string()].push_back(&target); }

    void load(LoadContext& context) const {
        std::vector<const typename Targets::value_type*> files;
        files.reserve(targets_.size());
        for (const auto& file : targets_) files.push_back(&file);
        parallelFor(files.size(), [&](std::size_t i) {
            const auto resource = context.load<Resource>({files[i]->first});
            for (std::shared_ptr<Resource>* target : files[i]->second) *target = resource;
        });
    }

private:
    using Targets = std::map<std::string, std::vector<std::shared_ptr<Resource>*>>;
    Targets targets_;
};

} // namespace sheaf
