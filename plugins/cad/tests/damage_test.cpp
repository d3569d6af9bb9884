#include "sample_files.hpp"

#include <csignal>
#include <random>
#include <thread>

using namespace sheaf;
using namespace sheaf::test;
namespace fs = std::filesystem;

namespace {

/// Options whose reader is a shell script.
CadOptions readerThat(const std::string& commands, const ScratchFolder& folder) {
    const fs::path script = folder.write("reader", "#!/bin/sh\n" + commands + '\n');
    fs::permissions(script, fs::perms::owner_all);
    return {.reader = script};
}

} // namespace

TEST_CASE_METHOD(CadFixture, "A CAD file that is cut short or is none is refused with the cause") {
    for (const std::string& text : {stepOf(CadSample::Block), igesOf(CadSample::Block)})
        checkRefused("a.step", text.substr(0, text.size() * 3 / 4), ErrorCode::InvalidData, {"a.step", "incomplete"});
    checkRefused("a.step", "solid", ErrorCode::InvalidData, {"neither as STEP nor as IGES"});
    checkRefused("a.step", "ISO-10303-21;\n((\nEND-ISO-10303-21;", ErrorCode::InvalidData, {"not valid STEP"});
    const std::string block = stepOf(CadSample::Block);
    checkRefused("a.step", block.substr(0, block.find("#3 =")) + "ENDSEC;\nEND-ISO-10303-21;\n", ErrorCode::InvalidData,
                 {"no shapes"});
}

TEST_CASE_METHOD(CadFixture, "A STEP file that has lost a face says so") {
    std::string text = stepOf(CadSample::Block);
    const std::size_t start = text.rfind('#', text.rfind("ADVANCED_FACE"));
    text.erase(start, text.find(';', start) + 1 - start);
    checkError([&] { load("a.step", text, {.strict = true}); }, ErrorCode::InvalidData, {"could not be read"});
}

TEST_CASE_METHOD(CadFixture, "Changed digits in a CAD file give a model or an error") {
    const std::string whole = GENERATE(stepOf(CadSample::Cart), igesOf(CadSample::Ball));
    std::mt19937 random(7);
    for (int round = 0; round < 6; ++round) {
        std::string text = whole;
        for (int change = 0; change < 20; ++change)
            if (const std::size_t at = text.find_first_of("123456789", 500 + random() % text.size()); at < text.size())
                text[at] = static_cast<char>('0' + random() % 10);
        try {
            load("a.step", text);
            CHECK_FALSE(parts.empty());
        } catch (const Error& error) {
            CHECK((error.code() == ErrorCode::InvalidData || error.code() == ErrorCode::LimitExceeded));
        }
    }
}

TEST_CASE_METHOD(CadFixture, "A reader that crashes, or is from another release, is an error") {
    const std::string text = stepOf(CadSample::Block);
    addCadLoaders(resources, readerThat("printf half; kill -KILL $$", folder));
    checkRefused("a.step", text, ErrorCode::InvalidData, {"a.step", "OpenCASCADE crashed"});
    addCadLoaders(resources, readerThat("shift; exec '" SHEAF_CAD_READER "' 0 \"$@\" 2>/dev/null", folder));
    checkRefused("a.step", text, ErrorCode::Io, {"another release"});
}

TEST_CASE_METHOD(CadFixture, "The reader is stopped at the limits of time and memory") {
    addCadLoaders(resources, {.tolerance = 1e-6, .angleDegrees = 1});
    const std::string text = stepOf(CadSample::Ball);
    resources.setLimits({.importerBytes = std::uint64_t{4} << 30, .importerSeconds = 0});
    checkRefused("a.step", text, ErrorCode::LimitExceeded, {"1 s", "importerSeconds"});
    resources.setLimits({.importerBytes = 1 << 20, .importerSeconds = 1000});
    checkRefused("a.step", text, ErrorCode::LimitExceeded, {"1 MB", "importerBytes"});
}

TEST_CASE_METHOD(CadFixture, "Cancelling a load ends its reader") {
    const fs::path started = at("started");
    addCadLoaders(resources, readerThat("echo $$ >" + started.string() + ".new; mv " + started.string() + ".new " +
                                            started.string() + "; exec sleep 600",
                                        folder));
    auto loading = resources.loadInBackground<Model>(folder.write("a.step", stepOf(CadSample::Block)));
    while (!fs::exists(started)) std::this_thread::yield();
    loading.cancel();
    checkError([&] { return loading.get(); }, ErrorCode::Cancelled);
    while (kill(std::stoi(readFile(started)), 0) == 0) std::this_thread::yield();
}

TEST_CASE_METHOD(CadFixture, "CAD files load in a program that ignores its children") {
    const auto before = std::signal(SIGCHLD, SIG_IGN);
    CHECK_NOTHROW(load("a.step", stepOf(CadSample::Block)));
    std::signal(SIGCHLD, before);
}
