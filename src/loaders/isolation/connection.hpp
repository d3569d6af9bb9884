#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace sheaf {

/// One end of a socket between a process and its forked child, with a buffer each way.
class Connection {
public:
    /// Thrown when the other end has gone.
    struct Closed {};
    static constexpr int waitMilliseconds = 20;

    /// Does not own `socket`. `onWait` is called each time that nothing has moved for `waitMilliseconds`.
    explicit Connection(int socket, std::function<void()> onWait = {}) : socket_(socket), onWait_(std::move(onWait)) {}

    void send(std::span<const std::byte> bytes);
    void flush();
    /// Flushes first.
    void receive(std::span<std::byte> bytes);

private:
    static constexpr std::size_t bufferBytes = 32 << 10;

    void sendNow(std::span<const std::byte> bytes) const;
    /// Returns how many bytes came, which may be none.
    [[nodiscard]] std::size_t receiveSome(std::span<std::byte> room) const;
    /// Turns what `send` or `recv` returned into a count of bytes, and waits for `events` if the socket was not ready.
    [[nodiscard]] std::size_t moved(std::ptrdiff_t result, short events) const;

    int socket_;
    std::function<void()> onWait_;
    std::vector<std::byte> outgoing_, incoming_ = std::vector<std::byte>(bufferBytes);
    std::span<const std::byte> unread_;
};

} // namespace sheaf
