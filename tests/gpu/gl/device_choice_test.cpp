#include "gpu/gl/contexts/own_context.hpp"
#include "support/test.hpp"

namespace sheaf::test {
namespace {

TEST_CASE("A GPU that does not start is named in a warning, if software takes its place") {
    const sheaf::gl::HeadlessDevice broken{DeviceInfo{"Broken 3000"},
                                           [](const sheaf::gl::TierInfo&, bool) -> std::unique_ptr<sheaf::gl::Context> {
                                               throw Error(ErrorCode::Device, "its fan is stuck");
                                           }};
    const sheaf::gl::HeadlessDevice working = sheaf::gl::findHeadlessDevices().back();
    std::string warnings;
    const GlOptions options{.onWarning = [&](std::string_view message) { warnings += message; }};

    const bool isSoftware = sheaf::gl::startBestDevice(std::array{working}, options)->capabilities().software;
    CHECK(warnings.empty());
    CHECK(sheaf::gl::startBestDevice(std::array{broken, working}, options) != nullptr);
    for (const char* word : {"Broken 3000", "its fan is stuck", "software"})
        CHECK((warnings.find(word) != std::string::npos) == isSoftware);
    checkError([&] { return sheaf::gl::startBestDevice(std::array{broken}, options); }, ErrorCode::Device,
               {"Broken 3000", "its fan is stuck"});
}

} // namespace
} // namespace sheaf::test
