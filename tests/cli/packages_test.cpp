#include "command.hpp"
#include "loaders/build_options.hpp"
#include "loaders/sample_files.hpp"

using namespace sheaf::test;

#if SHEAF_WITH_ZIP
TEST_CASE_METHOD(Command, "The command lists an archive's models, and --entry chooses one") {
    folder.write("pack.zip", zip({{"flag.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 3 2 1"}, {"pole\x1B.obj", ""}}));
    CHECK(run("info pack.zip") == 1);
    CHECK(complainsOf("--entry:\n    flag.obj\n    pole"));
    CHECK(errors.find('\x1B') == std::string::npos);
    CHECK(run("info pack.zip --entry flag.obj") == 0);
    CHECK(output.find("2 triangles") != std::string::npos);
}
#endif

TEST_CASE_METHOD(Command, "The command hands STEP to its reader, or names the option that builds that") {
    folder.write("a.step", "ISO-10303-21;(END-ISO-10303-21;");
    CHECK(run("info a.step") == 1);
    CHECK(complainsOf(SHEAF_WITH_CAD ? "not valid STEP" : "SHEAF_WITH_CAD"));
}
