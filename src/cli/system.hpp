#pragma once

#include "json.hpp"

#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// What the command needs from the operating system. See system_posix.cpp and system_windows.cpp.
namespace sheaf::cli {

/// Has the terminal show UTF-8, and returns the program's name and arguments as that.
[[nodiscard]] std::vector<std::string> startConsole(int argc, char** argv);
[[nodiscard]] bool isTerminal(std::FILE* stream);
/// Stops the system from changing the ends of lines.
void makeBinary(std::FILE* stream);

using SendLine = std::function<void(const std::string& line)>;
using Work = std::function<void(const Json& orders, const SendLine& send)>;

/// Runs `work` in a child process and hands each line that it sends to `receive`. A child that sends nothing for
/// `timeout` seconds is stopped. Returns why it ended early, if it did. Call it before this process has threads.
[[nodiscard]] std::optional<std::string> runIsolated(const Work& work, const Json& orders, const SendLine& receive,
                                                     unsigned timeout);
/// Windows has no `fork`, so there the child is this command again, with the same arguments. In that child, this does
/// the work and ends the process. Anywhere else it does nothing.
void serveIfWorker(const Work& work);

/// Reads a stream to its end, and closes it.
inline void receiveLines(std::FILE* stream, const SendLine& receive) {
    std::string line;
    for (int c = 0; (c = std::fgetc(stream)) != EOF;) {
        line += static_cast<char>(c);
        if (c == '\n') receive(std::exchange(line, {}));
    }
    std::fclose(stream);
}

inline std::string tookTooLong(unsigned timeout) {
    return "it took more than " + std::to_string(timeout) + " s; see --timeout";
}

} // namespace sheaf::cli
