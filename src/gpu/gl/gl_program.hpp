#pragma once

#include "gpu/gl/gl_buffer.hpp"
#include "gpu/gl/gl_shader.hpp"
#include "gpu/gl/gl_texture.hpp"

#include <map>

namespace sheaf::gl {

/// A copy of a `UniformValue`.
struct StoredValue {
    std::vector<float> numbers;
    SampledTexture texture;
    BufferRange block;
};

/// Values by uniform name. Programs keep pointers to the entries, so an entry is never erased.
using GlobalUniforms = std::map<std::string, StoredValue, std::less<>>;

/// The objects that the values of uniforms name, and the values that hold for all programs.
struct UniformSources {
    const Textures& textures;
    const Samplers& samplers;
    const Buffers& buffers;
    GlobalUniforms globals;
};

/// A program, with the location and last value of each of its uniforms.
class Program {
public:
    /// Starts to build it.
    Program(Device& device, const ProgramDescription& description, UniformSources& sources);

    [[nodiscard]] bool isCompiled() const { return !build_ || build_->isDone(); }
    /// Waits for the build, and throws if that has failed. The calls below do so too.
    void finish();
    [[nodiscard]] std::vector<UniformInfo> uniforms();
    /// Makes this the current program, with each uniform from `perDraw`, else from the globals, else as it began.
    void use(std::span<const Uniform> perDraw);

private:
    struct Type;
    struct Slot {
        std::string name;
        GLint location;
        bool isArray;
        const Type* type;
        const StoredValue* global;
        GLuint unit = 0;
        std::vector<float> initial, current;
    };
    /// Its position in `blocks_` is its binding point.
    struct Block {
        std::string name;
        std::size_t size;
        const StoredValue* global;
    };
    /// Owns the program, so that it is deleted even if building it throws.
    struct Name {
        explicit Name(Device& owner);
        Name(const Name&) = delete;
        Name& operator=(const Name&) = delete;
        ~Name();

        Device& device;
        GLuint value;
    };

    static const Type* findType(GLenum type);
    void findUniforms();
    void findBlocks();
    /// `arraySize` is 0 for a single value.
    void addSlot(const std::string& name, GLint arraySize, const Type& type);
    void setNumbers(Slot& slot, std::span<const float> numbers);
    void setTexture(const Slot& slot, const SampledTexture& value);
    void setBlock(GLuint binding, const BufferRange& range);

    Device& device_;
    UniformSources& sources_;
    Name name_;
    /// Until it has been finished.
    std::optional<ProgramBuild> build_;
    std::string fragmentName_;
    std::vector<Block> blocks_;
    std::vector<Slot> slots_;
    GLuint unitCount_ = 0;
    VertexOutputs outputs_;
    std::vector<GLint> integers_;
};

} // namespace sheaf::gl
