#include "report.hpp"

#include "jobs.hpp"

#include <iostream>

namespace sheaf::cli {
namespace {
namespace fs = std::filesystem;

/// Lines go in before later models have shown which files they read, so anything that could be such a file is spared.
bool holdsSomethingElse(const fs::path& file) {
    std::error_code absent;
    if (!fs::is_regular_file(file, absent) || file.extension() == ".jsonl" || file.extension() == ".log") return false;
    constexpr std::string_view lineStart = R"({"model":)";
    std::string start(lineStart.size(), '\0');
    std::ifstream stream(file, std::ios::binary);
    return stream.read(start.data(), std::ssize(start)).gcount() > 0 && start != lineStart;
}

} // namespace

Report::Report(const RenderRequest& request) : hasLines_(namesManyModels(request) || !request.batch.report.empty()) {
    const std::string& name = request.batch.report;
    if (name.empty()) return;
    // Such as /dev/stdout, which leads wherever the shell has sent that.
    const bool isStream = name.starts_with("/dev/");
    if (!isStream && holdsSomethingElse(toPath(name)))
        throw Error(ErrorCode::AlreadyExists, name + ": this file is not a report, so none is added to it");
    file_.open(toPath(name), std::ios::app | std::ios::binary);
    if (!file_) throw Error(ErrorCode::Io, name + ": the report cannot be written");
}

void Report::add(const fs::path& model, const Json& outcome) {
    if (outcome.contains("error")) {
        hasFailure_ = true;
        std::cerr << "sheaf: " << printable(outcome["error"].get<std::string>()) << '\n';
    }
    if (!hasLines_) return;
    Json line{{"model", toText(model)}};
    line.update(outcome);
    if (!((file_.is_open() ? file_ : std::cout) << format(line, -1) << std::flush))
        throw Error(ErrorCode::Io, "the report cannot be written");
}

} // namespace sheaf::cli
