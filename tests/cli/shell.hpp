#pragma once

#include <filesystem>
#include <string>

// What the tests of the command need from the operating system.
namespace sheaf::test {

/// Runs a program in a folder, and returns its exit status. `arguments` are UTF-8, with single quotes as in `sh`.
int runInShell(const std::filesystem::path& folder, const std::filesystem::path& program, const std::string& arguments);

/// Crashes the process that draws for the command which this one is running, and says whether there was one.
bool crashWorker();

} // namespace sheaf::test
