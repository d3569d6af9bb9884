#include "cli/shell.hpp"

#include <algorithm>
#include <cstdlib>

#include <windows.h>
// After windows.h, which it needs.
#include <tlhelp32.h>

namespace sheaf::test {
namespace {

/// 0 if it has none.
DWORD childOf(DWORD parent, std::wstring_view program) {
    HANDLE processes = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32W entry{.dwSize = sizeof(PROCESSENTRY32W)};
    DWORD child = 0;
    for (BOOL found = Process32FirstW(processes, &entry); found; found = Process32NextW(processes, &entry))
        if (entry.th32ParentProcessID == parent && entry.szExeFile == program) child = entry.th32ProcessID;
    CloseHandle(processes);
    return child;
}

} // namespace

int runInShell(const std::filesystem::path& folder, const std::filesystem::path& program,
               const std::string& arguments) {
    std::wstring wide = std::filesystem::path(std::u8string(arguments.begin(), arguments.end())).wstring();
    std::ranges::replace(wide, L'\'', L'"');
    const std::wstring wholeProgram = absolute(program).make_preferred().wstring();
    return _wsystem((L"cd /d \"" + folder.wstring() + L"\" && \"" + wholeProgram + L"\" " + wide).c_str());
}

bool crashWorker() {
    const DWORD command = childOf(childOf(GetCurrentProcessId(), L"cmd.exe"), L"sheaf.exe");
    HANDLE worker = OpenProcess(PROCESS_ALL_ACCESS, FALSE, childOf(command, L"sheaf.exe"));
    if (!worker) return false;
    // The thread starts at an address where there is no code.
    HANDLE thread =
        CreateRemoteThread(worker, nullptr, 0, reinterpret_cast<LPTHREAD_START_ROUTINE>(16), nullptr, 0, nullptr);
    if (thread) CloseHandle(thread);
    CloseHandle(worker);
    return thread != nullptr;
}

} // namespace sheaf::test
