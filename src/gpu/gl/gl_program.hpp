#pragma once

#include "gpu/gl/gl_texture.hpp"

#include <map>

namespace sheaf::gl {

/// A copy of a `UniformValue`.
struct StoredValue {
    std::vector<float> numbers;
    SampledTexture texture;
};

/// Values by uniform name. Programs keep pointers to the entries, so an entry is never erased.
using GlobalUniforms = std::map<std::string, StoredValue, std::less<>>;

/// A linked program, with the location and last value of each of its uniforms.
class Program {
public:
    Program(Device& device, const ProgramDescription& description, GlobalUniforms& globals);

    [[nodiscard]] std::vector<UniformInfo> uniforms() const;
    /// Makes this the current program, with each uniform from `perDraw`, else from the globals, else as it began.
    void use(std::span<const Uniform> perDraw, const Textures& textures, const Samplers& samplers);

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
    /// `arraySize` is 0 for a single value.
    void addSlot(const std::string& name, GLint arraySize, const Type& type, GlobalUniforms& globals);
    void setNumbers(Slot& slot, std::span<const float> numbers);
    void setTexture(const Slot& slot, const SampledTexture& value, const Textures& textures, const Samplers& samplers);

    Device& device_;
    Name name_;
    std::vector<Slot> slots_;
    GLuint unitCount_ = 0;
    std::vector<GLint> integers_;
};

} // namespace sheaf::gl
