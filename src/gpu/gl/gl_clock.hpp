#pragma once

#include "gpu/gl/gl_device.hpp"

#include <deque>

namespace sheaf::gl {

/// Notes when the device gets to places in its work. It remembers the last few hundred.
class Clock {
public:
    explicit Clock(Device& device) : device_(device) {}

    std::uint64_t mark() {
        if (!device_.capabilities.timers) return 0;
        if (queries_.size() < capacity) queries_.emplace_back(device_);
        device_.api.QueryCounter(queries_[marks_ % capacity].name(), GL_TIMESTAMP);
        return ++marks_;
    }

    [[nodiscard]] std::optional<double> seconds(std::uint64_t mark) const {
        if (mark == 0 || mark > marks_ || marks_ - mark >= capacity) return std::nullopt;
        const GLuint query = queries_[(mark - 1) % capacity].name();
        GLuint64 value = 0;
        device_.api.GetQueryObjectui64v(query, GL_QUERY_RESULT_AVAILABLE, &value);
        if (value == 0) return std::nullopt;
        device_.api.GetQueryObjectui64v(query, GL_QUERY_RESULT, &value);
        return 1e-9 * static_cast<double>(value);
    }

private:
    struct Query : Object {
        explicit Query(Device& device) : Object(device, device.api.GenQueries, device.api.DeleteQueries) {}
    };
    static constexpr std::size_t capacity = 256;

    Device& device_;
    std::deque<Query> queries_;
    std::uint64_t marks_ = 0;
};

} // namespace sheaf::gl
