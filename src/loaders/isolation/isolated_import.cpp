#include "loaders/isolation/isolated_import.hpp"

#include <sheaf/core/parallel.hpp>

#include "core/text.hpp"
#include "loaders/isolation/child_process.hpp"
#include "loaders/isolation/model_transfer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <system_error>

#ifdef __ELF__
// NOLINTNEXTLINE(readability-identifier-naming): null unless the application runs under ThreadSanitizer.
extern "C" [[gnu::weak]] void __tsan_init();
#endif

// The child speaks first, and each message starts with a `Message`:
//
//     Read, a name    <-  File, its bytes; or Failure
//     Warning, a text
//     Failure, a code and a text
//     Model
namespace sheaf {
namespace {

enum class Message : std::uint8_t { Read, File, Warning, Failure, Model };
constexpr double anySize = std::numeric_limits<double>::max(), longestText = 1 << 24;

template <class Tag>
void sendTag(Connection& other, Tag tag) {
    other.send(std::as_bytes(std::span(&tag, 1)));
}

template <class Tag>
Tag receiveTag(Connection& other) {
    Tag tag{};
    other.receive(std::as_writable_bytes(std::span(&tag, 1)));
    return tag;
}

void sendFailure(Connection& other, const Error& error) {
    sendTag(other, Message::Failure);
    sendTag(other, error.code());
    sendValue<std::string>(other, error.what());
}

[[noreturn]] void throwReceivedFailure(Connection& other) {
    const auto code = receiveTag<ErrorCode>(other);
    throw Error(code, receiveValue<std::string>(other, longestText));
}

/// The child's context. Its copy of the parent's serves for what never changes, and the parent does the rest.
class ChildContext final : public LoadContext {
public:
    ChildContext(const LoadContext& copied, Connection& parent) : copied_(copied), parent_(parent) {}

    [[nodiscard]] const std::filesystem::path& path() const override { return copied_.path(); }
    [[nodiscard]] const LoadOptions& options() const override { return copied_.options(); }
    [[nodiscard]] const Limits& limits() const override { return copied_.limits(); }
    void stopIfCancelled() const override {} // The parent kills the child then.

    void warn(std::string_view message) override {
        const std::scoped_lock lock(mutex_);
        sendTag(parent_, Message::Warning);
        sendValue(parent_, std::string(message));
    }
    [[nodiscard]] FileData read(const FileReference& reference) override {
        const std::scoped_lock lock(mutex_);
        sendTag(parent_, Message::Read);
        sendValue(parent_, reference.name);
        if (receiveTag<Message>(parent_) == Message::Failure) throwReceivedFailure(parent_);
        return receiveValue<FileData>(parent_, anySize);
    }

    std::filesystem::path find(const FileReference& /*reference*/) override { refuse(); }
    std::vector<std::shared_ptr<Image>> loadImages(std::span<const ImageRequest> /*requests*/) override { refuse(); }
    std::shared_ptr<Material> createMaterial(const MaterialDescription& /*description*/) override { refuse(); }
    std::shared_ptr<Model> finishModel(ModelData /*data*/, const Convention& /*declared*/,
                                       std::optional<float> /*creaseDegrees*/) override {
        refuse();
    }

private:
    std::shared_ptr<IResource> loadResource(ResourceType /*type*/, const FileReference& /*file*/) override { refuse(); }
    [[noreturn]] static void refuse() { fail(ErrorCode::Unsupported, "only the parent process can do that"); }

    const LoadContext& copied_;
    Connection& parent_;
    std::mutex mutex_;
};

void importAsChild(const Import& import, const LoadContext& copied, Connection& parent) try {
#ifdef __ELF__
    // It ends a forked child that starts a thread.
    if (__tsan_init) setThreadLimit(0);
#endif
    ChildContext context(copied, parent);
    import(context, [&](ImportedModel imported) noexcept {
        // Halfway through the model, a failure cannot be told. Afterwards, freeing anything would only take time.
        try {
            sendTag(parent, Message::Model);
            sendValue(parent, std::move(imported));
            parent.flush();
        } catch (...) {
            std::_Exit(1);
        }
        std::_Exit(0);
    });
} catch (const Error& error) {
    sendFailure(parent, error);
    parent.flush();
} catch (const std::bad_alloc&) {
    sendFailure(parent, Error(ErrorCode::LimitExceeded, "there is not enough memory"));
    parent.flush();
}

/// What the child may take. It grows with the files that are read, so that a small one fails quickly.
class Budget {
public:
    Budget(std::string_view library, const Limits& limits) : library_(library), limits_(limits) {}

    void credit(const FileData& file) {
        constexpr double usualCompression = 10;
        plainBytes_ += static_cast<double>(file.bytes.size()) * (isCompressed(file.text()) ? usualCompression : 1);
    }
    [[nodiscard]] ChildProcess::Allowance allowance() const {
        constexpr double bytesPerByte = 100, secondsPerByte = 1e-5;
        return {std::min(static_cast<double>(limits_.importerBytes) + bytesPerByte * plainBytes_,
                         static_cast<double>(limits_.decodedBytes)),
                limits_.importerSeconds + secondsPerByte * plainBytes_};
    }

    [[noreturn]] void failWith(ChildEnd cause) const {
        const auto [bytes, seconds] = allowance();
        if (cause == ChildEnd::Memory)
            fail(ErrorCode::LimitExceeded, library_, " took more than ", std::lround(bytes / (1 << 20)),
                 " MB for it, so it is probably damaged; if it is not, raise Limits::",
                 bytes < static_cast<double>(limits_.decodedBytes) ? "importerBytes" : "decodedBytes");
        if (cause == ChildEnd::Time)
            fail(ErrorCode::LimitExceeded, library_, " took more than ", std::round(seconds * 10) / 10,
                 " s for it, so it is probably damaged; if it is not, raise Limits::importerSeconds");
        fail(ErrorCode::InvalidData, library_, cause == ChildEnd::Crash ? " crashed" : " hung",
             " on it, so it is probably damaged; download it again, or export it again, best as glTF");
    }

private:
    /// ZIP, gzip, Zstandard, and compressed DirectX.
    static bool isCompressed(std::string_view text) {
        for (const std::string_view start : {"PK", "\x1F\x8B", "\x28\xB5\x2F\xFD"})
            if (text.starts_with(start)) return true;
        return text.starts_with("xof ") && text.substr(0, 12).ends_with("zip");
    }

    std::string_view library_;
    const Limits& limits_;
    double plainBytes_ = 0;
};

void serveFile(Connection& child, LoadContext& context, Budget& budget, ChildProcess& process) {
    FileData file;
    try {
        file = context.read({.name = receiveValue<std::string>(child, longestText)});
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Cancelled) throw;
        return sendFailure(child, error);
    }
    budget.credit(file);
    process.allow(budget.allowance());
    sendTag(child, Message::File);
    sendValue(child, std::move(file));
}

/// Answers the child until it has sent its model.
ImportedModel serve(Connection& child, LoadContext& context, Budget& budget, ChildProcess& process) {
    for (;;) {
        switch (receiveTag<Message>(child)) {
        case Message::Read: serveFile(child, context, budget, process); break;
        case Message::Warning: context.warn(receiveValue<std::string>(child, longestText)); break;
        case Message::Failure: throwReceivedFailure(child);
        case Message::Model: return receiveValue<ImportedModel>(child, budget.allowance().bytes);
        default: throw Connection::Closed();
        }
    }
}

} // namespace

std::shared_ptr<Model> importInChild(std::string_view library, const Import& import, const FileData& file,
                                     LoadContext& context) {
    // A child that seems stuck may only be starved of time, so later attempts wait longer.
    constexpr std::array patiences{0.5, 0.5, 1.0, 1.0, 4.0, 60.0};
    for (std::size_t attempt = 0;; ++attempt) {
        Budget budget(library, context.limits());
        budget.credit(file);
        std::optional<ChildProcess> process;
        try {
            process.emplace([&](Connection& parent) { importAsChild(import, context, parent); }, budget.allowance(),
                            patiences[attempt], [&] { context.stopIfCancelled(); });
        } catch (const std::system_error& error) {
            fail(ErrorCode::Io, "cannot start a process for ", library, ": ", error.code().message(),
                 "; if you trust the file, turn LoadOptions::isolate off");
        }

        ImportedModel imported;
        try {
            process->converse([&](Connection& child) { imported = serve(child, context, budget, *process); });
        } catch (const ChildProcess::Ended& ended) {
            if (ended.cause == ChildEnd::Stall && attempt + 1 < patiences.size()) continue;
            budget.failWith(ended.cause);
        }
        // The child's memory is being freed meanwhile.
        return finishImport(std::move(imported), context);
    }
}

} // namespace sheaf
