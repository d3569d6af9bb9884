#pragma once

#include <sheaf/gpu/host_context.hpp>

#include <glad/gl.h>

namespace sheaf::test {

/// An application's window of 64 by 64 pixels, whose context is current for as long as it lasts. Each system has a
/// file of its own for this.
class HostWindow {
public:
    explicit HostWindow(bool isEs);
    HostWindow(const HostWindow&) = delete;
    HostWindow& operator=(const HostWindow&) = delete;
    ~HostWindow();

    [[nodiscard]] bool isCurrent() const;
    /// The system's own lookup, which on Windows lacks the functions of OpenGL 1.1.
    static GetProcAddress::Function find(const char* name);
    /// A lookup that has them all.
    static GetProcAddress::Function findAny(const char* name);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace sheaf::test
