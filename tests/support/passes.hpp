#pragma once

#include <sheaf/frame/pass.hpp>

#include <functional>

namespace sheaf::test {

/// A pass made of two functions.
inline std::shared_ptr<IPass> makePass(std::string name, std::function<void(PassPlan&)> declare,
                                       std::function<void(PassContext&)> run) {
    struct Pass final : IPass {
        [[nodiscard]] std::string_view name() const override { return title; }
        void declare(PassPlan& plan) const override { declaring(plan); }
        void run(PassContext& context) override { running(context); }

        std::string title;
        std::function<void(PassPlan&)> declaring;
        std::function<void(PassContext&)> running;
    };
    auto pass = std::make_shared<Pass>();
    pass->title = std::move(name);
    pass->declaring = std::move(declare);
    pass->running = std::move(run);
    return pass;
}

} // namespace sheaf::test
