// sheaf-cad-reader: turns one STEP or IGES file into meshes, for sheaf::cad. reply.hpp says how it is called.
#include "reader/assembly.hpp"
#include "reader/document.hpp"
#include "reader/watchdog.hpp"

#include <OSD.hxx>
#include <Precision.hxx>
#include <Standard_Failure.hxx>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace sheaf::cad {
namespace {

/// Keeps standard output for the reply, and sends what OpenCASCADE prints nowhere.
std::FILE* takeOutput() {
    std::FILE* output = fdopen(dup(STDOUT_FILENO), "wb");
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    return output;
}

Reply readInput(bool isStep, double tolerance, double degrees, bool isParallel) try {
    Reply reply;
    const Handle(TDocStd_Document) document = isStep ? readStep(reply.warnings) : readIges(reply.warnings);
    const double millimeters = std::max(tolerance * diagonalOf(document), 10 * Precision::Confusion());
    describeAssembly(document, {millimeters, glm::radians(degrees), isParallel}, reply);
    return reply;
} catch (const std::bad_alloc&) {
    return {.outcome = Outcome::OutOfMemory};
} catch (const std::runtime_error& error) {
    return {.outcome = Outcome::Refused, .reason = error.what()};
} catch (const Standard_Failure&) {
    return {.outcome = Outcome::Refused,
            .reason = "OpenCASCADE failed on it, so it is probably damaged; export it again"};
}

} // namespace
} // namespace sheaf::cad

int main(int argc, char** argv) {
    using namespace sheaf::cad;
    const auto number = [&](int argument) { return std::strtoull(argv[argument], nullptr, 10); };
    if (argc != 8 || number(1) != protocol) {
        std::fputs("sheaf-cad-reader is started by the sheaf::cad library of the same release\n", stderr);
        return wrongProtocol;
    }
    // A crash is an expected outcome here.
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
    // With this, OpenCASCADE gives up only the face on which it crashes, and reports that.
    OSD::SetSignal(false);
    std::FILE* output = takeOutput();
    startWatchdog(number(6), number(7), output);

    const auto millionths = [&](int argument) { return static_cast<double>(number(argument)) / 1e6; };
    finishWith(readInput(std::string_view(argv[2]) == "step", millionths(3), millionths(4), number(5) > 1), output);
}
