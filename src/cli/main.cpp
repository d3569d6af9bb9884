#include "options.hpp"
#include "system.hpp"

#include <sheaf/gpu/headless.hpp>

#include <iostream>

namespace sheaf::cli {
namespace {

int run(const std::vector<std::string>& arguments) {
    CLI::App app("Renders, inspects and converts 3D models.", "sheaf");
    app.set_version_flag("--version", SHEAF_VERSION);
    app.require_subcommand(1);
    int status = 0;

    RenderRequest request;
    CLI::App& renderCommand = *app.add_subcommand("render", "Draw models into images");
    addRenderOptions(renderCommand, request);
    renderCommand.callback([&] {
        refuseIdleOptions(renderCommand, request);
        status = render(request);
    });

    CLI::App& viewCommand = *app.add_subcommand("view", "Look at a model in a window");
    addViewOptions(viewCommand, request);
    viewCommand.callback([&] {
        refuseIdleOptions(viewCommand, request);
#ifdef SHEAF_HAS_VIEWER
        view(request);
#else
        throw Error(ErrorCode::Unsupported, "this sheaf was built without the viewer; see SHEAF_BUILD_VIEWER");
#endif
    });

    std::string model;
    LoadRequest loading;
    bool asJson = false;
    CLI::App& infoCommand = *app.add_subcommand("info", "Print a model's node tree and size");
    infoCommand.add_option("MODEL", model, "The model file")->required();
    infoCommand.add_flag("--json", asJson, "Print JSON");
    addLoadingOptions(infoCommand, loading);
    infoCommand.callback([&] { printInfo(model, loading, asJson); });

    std::string output;
    SaveOptions saving{.overwrite = false};
    CLI::App& convertCommand = *app.add_subcommand("convert", "Write a model as .model, .mesh, .mat and image files");
    convertCommand.add_option("MODEL", model, "The model file")->required();
    convertCommand.add_option("OUT", output, "The .model file to write")->required();
    convertCommand.add_flag_callback("--overwrite", [&] { saving.overwrite = true; }, "Replace an existing model");
    convertCommand.add_flag("--drop-unsupported", saving.dropUnsupported, "Leave out what the format cannot hold");
    addLoadingOptions(convertCommand, loading);
    convertCommand.callback([&] { convert(model, output, loading, saving); });

    app.add_subcommand("devices", "List the devices that can render")->callback([] {
        int index = 0;
        for (const DeviceInfo& device : listDevices()) std::cout << index++ << ": " << device.name << '\n';
    });

    try {
        // CLI11 takes them last first, and without the program's name.
        app.parse(std::vector(arguments.rbegin(), std::prev(arguments.rend())));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrongUsage;
    }
    return status;
}

} // namespace
} // namespace sheaf::cli

int main(int argc, char** argv) try {
    // Only what is wrong with the arguments is caught further in.
    const int status = sheaf::cli::run(sheaf::cli::startConsole(argc, argv));
    if (!std::cout.flush()) throw sheaf::Error(sheaf::ErrorCode::Io, "standard output cannot be written");
    return status;
} catch (const std::exception& error) {
    std::cerr << "sheaf: " << sheaf::printable(error.what()) << '\n';
    return sheaf::cli::fileOrDeviceProblem;
}
