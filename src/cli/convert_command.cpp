#include "input_files.hpp"

namespace sheaf::cli {

void convert(const std::string& model, const std::string& output, const LoadRequest& loading,
             const SaveOptions& saving) {
    InputFiles inputs;
    ResourceManager resources = loading.makeResources();
    inputs.watch(resources);
    if (!resources.canSave<Model>(toPath(output)))
        throw Error(ErrorCode::UnknownFormat, output + ": a model cannot be saved under this extension; use .model");

    const auto loaded = resources.load<Model>(toPath(model), loading.options);
    inputs.refuseToWrite(toPath(output));
    resources.save(*loaded, toPath(output), saving);
}

} // namespace sheaf::cli
