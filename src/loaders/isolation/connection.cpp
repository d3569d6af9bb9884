#include "loaders/isolation/connection.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>

#include <poll.h>
#include <sys/socket.h>

namespace sheaf {

std::size_t Connection::moved(std::ptrdiff_t result, short events) const {
    if (result > 0) return static_cast<std::size_t>(result);
    if (result == 0 || (errno != EAGAIN && errno != EINTR)) throw Closed();

    // By the clock, since an application's signals may interrupt every wait.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(waitMilliseconds);
    pollfd wanted{.fd = socket_, .events = events};
    while (poll(&wanted, 1, waitMilliseconds) <= 0) {
        if (std::chrono::steady_clock::now() < deadline) continue;
        if (onWait_) onWait_();
        break;
    }
    return 0;
}

void Connection::sendNow(std::span<const std::byte> bytes) const {
    // Without MSG_NOSIGNAL, a child that has died would take the application with it.
    while (!bytes.empty())
        bytes = bytes.subspan(moved(::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL), POLLOUT));
}

std::size_t Connection::receiveSome(std::span<std::byte> room) const {
    return moved(recv(socket_, room.data(), room.size(), MSG_DONTWAIT), POLLIN);
}

void Connection::send(std::span<const std::byte> bytes) {
    if (outgoing_.size() + bytes.size() > bufferBytes) flush();
    if (bytes.size() > bufferBytes) return sendNow(bytes);
    outgoing_.insert(outgoing_.end(), bytes.begin(), bytes.end());
}

void Connection::flush() {
    sendNow(outgoing_);
    outgoing_.clear();
}

void Connection::receive(std::span<std::byte> bytes) {
    flush();
    while (!bytes.empty()) {
        if (!unread_.empty()) {
            const std::size_t count = std::min(unread_.size(), bytes.size());
            std::copy_n(unread_.begin(), count, bytes.begin());
            unread_ = unread_.subspan(count);
            bytes = bytes.subspan(count);
        } else if (bytes.size() >= bufferBytes) {
            bytes = bytes.subspan(receiveSome(bytes));
        } else {
            unread_ = std::span(incoming_).first(receiveSome(incoming_));
        }
    }
}

} // namespace sheaf
