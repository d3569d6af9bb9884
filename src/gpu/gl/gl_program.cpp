#include "gpu/gl/gl_program.hpp"

namespace sheaf::gl {

struct Program::Type {
    enum Kind { Float, Integer, Unsigned, Matrix, Sampler };

    GLenum type;
    Kind kind;
    /// The length of a vector, or the side of a matrix.
    int size = 1;
    GLenum textureTarget = GL_NONE;

    [[nodiscard]] std::size_t components() const { return kind == Matrix ? size * size : size; }
};

const Program::Type* Program::findType(GLenum type) {
    static constexpr Type types[] = {{GL_FLOAT, Type::Float, 1},
                                     {GL_FLOAT_VEC2, Type::Float, 2},
                                     {GL_FLOAT_VEC3, Type::Float, 3},
                                     {GL_FLOAT_VEC4, Type::Float, 4},
                                     {GL_BOOL, Type::Float, 1},
                                     {GL_INT, Type::Integer, 1},
                                     {GL_INT_VEC2, Type::Integer, 2},
                                     {GL_INT_VEC3, Type::Integer, 3},
                                     {GL_INT_VEC4, Type::Integer, 4},
                                     {GL_UNSIGNED_INT, Type::Unsigned, 1},
                                     {GL_UNSIGNED_INT_VEC2, Type::Unsigned, 2},
                                     {GL_UNSIGNED_INT_VEC3, Type::Unsigned, 3},
                                     {GL_UNSIGNED_INT_VEC4, Type::Unsigned, 4},
                                     {GL_FLOAT_MAT2, Type::Matrix, 2},
                                     {GL_FLOAT_MAT3, Type::Matrix, 3},
                                     {GL_FLOAT_MAT4, Type::Matrix, 4},
                                     {GL_SAMPLER_2D, Type::Sampler, 1, GL_TEXTURE_2D},
                                     {GL_SAMPLER_2D_SHADOW, Type::Sampler, 1, GL_TEXTURE_2D},
                                     {GL_SAMPLER_2D_MULTISAMPLE, Type::Sampler, 1, GL_TEXTURE_2D_MULTISAMPLE},
                                     {GL_UNSIGNED_INT_SAMPLER_2D, Type::Sampler, 1, GL_TEXTURE_2D},
                                     {GL_SAMPLER_CUBE, Type::Sampler, 1, GL_TEXTURE_CUBE_MAP},
                                     {GL_SAMPLER_CUBE_SHADOW, Type::Sampler, 1, GL_TEXTURE_CUBE_MAP},
                                     {GL_SAMPLER_2D_ARRAY, Type::Sampler, 1, GL_TEXTURE_2D_ARRAY},
                                     {GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, Type::Sampler, 1, GL_TEXTURE_2D_ARRAY},
                                     {GL_SAMPLER_2D_ARRAY_SHADOW, Type::Sampler, 1, GL_TEXTURE_2D_ARRAY}};
    const Type* found = std::ranges::find(types, type, &Type::type);
    return found == std::end(types) ? nullptr : found;
}

Program::Name::Name(Device& owner) : device(owner), value(owner.api.CreateProgram()) {
    ++device.statistics.liveObjects;
}

Program::Name::~Name() {
    if (!device.isAbandoned()) device.api.DeleteProgram(value);
    device.forgetBindings();
    --device.statistics.liveObjects;
}

Program::Program(Device& device, const ProgramDescription& description, UniformSources& sources)
    : device_(device), sources_(sources), name_(device), build_(std::in_place, device, name_.value, description),
      fragmentName_(description.fragment->name()) {}

void Program::finish() {
    if (!build_) return;
    build_->finish();
    device_.useProgram(name_.value);
    findUniforms();
    findBlocks();
    outputs_ = build_->outputs();
    build_.reset();
}

void Program::findBlocks() {
    const GladGLContext& gl = device_.api;
    GLint count = 0;
    gl.GetProgramiv(name_.value, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    for (GLuint i = 0; i < static_cast<GLuint>(count); ++i) {
        std::array<char, 1024> name{};
        GLint size = 0;
        gl.GetActiveUniformBlockName(name_.value, i, name.size(), nullptr, name.data());
        gl.GetActiveUniformBlockiv(name_.value, i, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        gl.UniformBlockBinding(name_.value, i, i);
        blocks_.push_back({name.data(), static_cast<std::size_t>(size), &sources_.globals[name.data()]});
    }
}

void Program::findUniforms() {
    slots_.clear();
    unitCount_ = 0;
    GLint count = 0;
    device_.api.GetProgramiv(name_.value, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i) {
        std::array<char, 1024> buffer{};
        GLint arraySize = 0;
        GLenum glType = 0;
        device_.api.GetActiveUniform(name_.value, i, buffer.size(), nullptr, &arraySize, &glType, buffer.data());
        // Members of blocks have no location.
        if (device_.api.GetUniformLocation(name_.value, buffer.data()) < 0) continue;
        std::string name = buffer.data();
        const bool isArray = name.ends_with("[0]");
        if (isArray) name.resize(name.size() - 3);

        const Type* type = findType(glType);
        if (!type)
            fail(ErrorCode::Unsupported, fragmentName_, ": uniform \"", name, "\" has a type that cannot be set");
        if (isArray && type->kind == Type::Sampler)
            for (GLint element = 0; element < arraySize; ++element) addSlot(concat(name, '[', element, ']'), 0, *type);
        else
            addSlot(name, isArray ? arraySize : 0, *type);
    }
}

void Program::addSlot(const std::string& name, GLint arraySize, const Type& type) {
    const GladGLContext& gl = device_.api;
    const GLint location = gl.GetUniformLocation(name_.value, name.c_str());
    if (location < 0) return;
    Slot& slot = slots_.emplace_back(Slot{name, location, arraySize > 0, &type, &sources_.globals[name]});
    if (type.kind == Type::Sampler) {
        slot.unit = unitCount_++;
        gl.Uniform1i(location, static_cast<GLint>(slot.unit));
    } else {
        // Desktop GLSL lets a uniform have an initialiser.
        slot.initial.resize(type.components() * std::max(arraySize, 1));
        if (!slot.isArray) gl.GetUniformfv(name_.value, location, slot.initial.data());
        slot.current = slot.initial;
    }
}

std::vector<UniformInfo> Program::uniforms() {
    finish();
    std::vector<UniformInfo> infos;
    infos.reserve(slots_.size());
    for (const Slot& slot : slots_) infos.push_back({slot.name, slot.type->kind == Type::Sampler});
    return infos;
}

void Program::use(std::span<const Uniform> perDraw) {
    finish();
    device_.useProgram(name_.value);
    device_.setClipDistances(outputs_.clipDistances);
    device_.setFlatFromAnyVertex(outputs_.isFlatFromAnyVertex);
    for (GLuint binding = 0; binding < blocks_.size(); ++binding) {
        const auto own = std::ranges::find(perDraw, blocks_[binding].name, &Uniform::name);
        setBlock(binding, own != perDraw.end() ? own->value.block() : blocks_[binding].global->block);
    }
    for (Slot& slot : slots_) {
        const auto own = std::ranges::find(perDraw, slot.name, &Uniform::name);
        const bool isOwn = own != perDraw.end();
        const std::span<const float> numbers = isOwn ? own->value.numbers() : slot.global->numbers;
        const SampledTexture& texture = isOwn ? own->value.texture() : slot.global->texture;
        const bool isSampler = slot.type->kind == Type::Sampler;
        if (isSampler ? !numbers.empty() : bool(texture.texture))
            fail(ErrorCode::InvalidArgument, "uniform \"", slot.name, "\" needs ", isSampler ? "a texture" : "numbers");
        if (isSampler)
            setTexture(slot, texture);
        else
            setNumbers(slot, numbers.empty() ? slot.initial : numbers);
    }
}

void Program::setBlock(GLuint binding, const BufferRange& range) {
    const Block& block = blocks_[binding];
    if (!range.buffer || range.size < block.size)
        fail(ErrorCode::InvalidArgument, "uniform block \"", block.name, "\" needs ", block.size, " bytes of a buffer");
    const Buffer& buffer = *sources_.buffers[range.buffer];
    buffer.checkUse(BufferRole::Uniforms);
    const bool isInside = range.offset <= buffer.size() && range.size <= buffer.size() - range.offset;
    if (!isInside || range.offset % BufferRange::alignment != 0)
        fail(ErrorCode::InvalidArgument, "uniform block \"", block.name,
             "\" must lie inside its buffer, at a multiple of ", BufferRange::alignment, " bytes");
    device_.bindUniformBlock(binding,
                             {buffer.name(), static_cast<GLintptr>(range.offset), static_cast<GLsizeiptr>(block.size)});
}

void Program::setTexture(const Slot& slot, const SampledTexture& value) {
    const GLenum target = slot.type->textureTarget;
    const Texture* texture = value.texture ? sources_.textures[value.texture].get() : nullptr;
    if (texture && texture->target() != target)
        fail(ErrorCode::InvalidArgument, "sampler \"", slot.name, "\" needs another kind of texture");
    device_.bindTexture(slot.unit, target, texture ? texture->name() : 0,
                        value.sampler ? sources_.samplers[value.sampler]->name() : 0);
}

void Program::setNumbers(Slot& slot, std::span<const float> numbers) {
    const Type& type = *slot.type;
    // A compiler may shorten an array whose last elements are never read.
    if (slot.isArray) numbers = numbers.first(std::min(numbers.size(), slot.initial.size()));
    if (numbers.size() % type.components() != 0 || numbers.size() > slot.initial.size())
        fail(ErrorCode::InvalidArgument, "uniform \"", slot.name, "\" needs ", type.components(), " numbers, not ",
             numbers.size());
    if (std::ranges::equal(numbers, slot.current)) return;
    slot.current.assign(numbers.begin(), numbers.end());
    ++device_.statistics.stateChanges;

    const GladGLContext& gl = device_.api;
    const auto count = static_cast<GLsizei>(numbers.size() / type.components());
    if (type.kind == Type::Float) {
        const std::array setters{gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv};
        setters[type.size - 1](slot.location, count, numbers.data());
    } else if (type.kind == Type::Matrix) {
        const std::array setters{gl.UniformMatrix2fv, gl.UniformMatrix3fv, gl.UniformMatrix4fv};
        setters[type.size - 2](slot.location, count, GL_FALSE, numbers.data());
    } else {
        integers_.clear();
        for (const float number : numbers) integers_.push_back(static_cast<GLint>(number));
        const std::array setters{gl.Uniform1iv, gl.Uniform2iv, gl.Uniform3iv, gl.Uniform4iv};
        const std::array unsignedSetters{gl.Uniform1uiv, gl.Uniform2uiv, gl.Uniform3uiv, gl.Uniform4uiv};
        if (type.kind == Type::Integer)
            setters[type.size - 1](slot.location, count, integers_.data());
        else
            unsignedSetters[type.size - 1](slot.location, count, reinterpret_cast<const GLuint*>(integers_.data()));
    }
}

} // namespace sheaf::gl
