#include "loaders/build_options.hpp"
#include "loaders/sample_files.hpp"

using namespace sheaf;
using namespace sheaf::test;

TEST_CASE_METHOD(ImportFixture, "Without sheaf::cad, STEP and IGES are refused as such") {
    const std::string step = "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;\nDATA;\nENDSEC;\n";
    for (const char* name : {"a.step", "a.STP", "upload"})
        checkRefused(name, step, ErrorCode::Unsupported, {"STEP", "SHEAF_WITH_CAD", "addCadLoaders"});
    checkRefused("a.igs", std::string(72, ' ') + "S0000001\n", ErrorCode::Unsupported, {"IGES", "SHEAF_WITH_CAD"});

    std::string message;
    try {
        load("house.stp", replaced(step, "AUTOMOTIVE_DESIGN", "IFC2X3"));
    } catch (const Error& error) {
        message = error.what();
    }
    CHECK(message.find("SHEAF_WITH_CAD") == std::string::npos);
}

#if !SHEAF_WITH_3MF
TEST_CASE_METHOD(ImportFixture, "Without 3MF, the option that brings it is named") {
    checkRefused("a.3mf", zip({{"3D/3dmodel.model", "<model/>"}}), ErrorCode::Unsupported, {"SHEAF_WITH_3MF"});
}
#endif

#if !SHEAF_WITH_ZIP
TEST_CASE_METHOD(ImportFixture, "Without ZIP, the option that brings it is named") {
    checkRefused("a.zip", zip({{"a.obj", "v 0 0 0"}}), ErrorCode::Unsupported, {"SHEAF_WITH_ZIP"});
}
#endif
