#include "cli/shell.hpp"

#include <cstdlib>

#include <sys/wait.h>
#include <unistd.h>

namespace sheaf::test {

int runInShell(const std::filesystem::path& folder, const std::filesystem::path& program,
               const std::string& arguments) {
    const std::string line = "cd '" + folder.string() + "' && exec '" + program.string() + "' " + arguments;
    const int status = std::system(line.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool crashWorker() {
    const std::string line = "pkill -SEGV -P \"$(pgrep -x -P " + std::to_string(getpid()) + " sheaf)\"";
    return std::system(line.c_str()) == 0;
}

} // namespace sheaf::test
