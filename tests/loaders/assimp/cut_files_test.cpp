#include "loaders/sample_files.hpp"

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(ImportFixture, "A file that Assimp would take for whole is refused wherever it is cut") {
    struct Sample {
        const char* name;
        /// Every cut within `body` loses something.
        std::string start, body, end;
    };
    const std::string face =
        "0\n3DFACE\n8\n0\n10\n0\n20\n0\n30\n0\n11\n1\n21\n0\n31\n0\n12\n0\n22\n1\n32\n0\n13\n0\n23\n1\n33\n0\n";
    const std::string triangle = "0 0 0 0 0 0 1 0 0\n0 1 0 0 0 0 1 0 0\n0 0 1 0 0 0 1 0 0\n";
    const Sample file = GENERATE_COPY(
        Sample{"a.dxf", "0\nSECTION", "\n2\nENTITIES\n" + face + face + "0\nENDSEC", "\n0\nEOF\n"},
        Sample{"a.off", "OFF\n4 2", " 0\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n3 0 1 2\n3 2 1 3", "\n"},
        Sample{"a.smd", "version 1\nnodes\n0 \"root\" -1\nend\nskeleton\ntime 0\n0 0 0 0 0 0 0\nend\ntriangles",
               "\nskin\n" + triangle + "skin\n" + triangle + "end", "\n"});
    const std::string lineEnd = GENERATE("\n", "\r\n");
    const std::string start = replaced(file.start, "\n", lineEnd), body = replaced(file.body, "\n", lineEnd);
    load(file.name, start + body + replaced(file.end, "\n", lineEnd));
    CHECK(corners().size() == 6);
    for (std::size_t kept = 0; kept < body.size(); ++kept)
        checkRefused(file.name, start + body.substr(0, kept), ErrorCode::InvalidData, {file.name, "incomplete"});
}

TEST_CASE_METHOD(ImportFixture, "Other formats that mark their end are refused without it") {
    checkRefused("a.ac", "AC3Db\nOBJECT world\nkids 1\nOBJECT poly\nnumvert 3\n0 0 0\n", ErrorCode::InvalidData,
                 {"incomplete"});
    checkRefused("a.ase", "*3DSMAX_ASCIIEXPORT 200\n*GEOMOBJECT {\n*NODE_NAME \"}\"\n", ErrorCode::InvalidData,
                 {"inside a block"});
    checkRefused("a.x3d", "<?xml version='1.0'?>\n<X3D><Scene><Shape><Box/></Shape>", ErrorCode::InvalidData,
                 {"</X3D"});
    checkRefused("a.dae", "<COLLADA><library_geometries><!-- cut", ErrorCode::InvalidData, {"incomplete"});
}

TEST_CASE_METHOD(ImportFixture, "An entry of an archive that does not match its checksum is named") {
    checkRefused("a.zae", replaced(zae(sample("dae-z-up/model.dae")), "Z_UP", "Y_UP"), ErrorCode::InvalidData,
                 {"a.dae", "damaged"});
}

TEST_CASE_METHOD(ImportFixture, "A letter among Collada's indices is named with its line") {
    checkRefused("a.dae", sample("dae-typo-in-indices/model.dae"), ErrorCode::InvalidData, {"line 3", "\"x\""});
}

} // namespace
} // namespace sheaf::test
