#pragma once

#include "core/fork_count.hpp"
#include "gpu/gl/gl_extensions.hpp"

#include <optional>
#include <vector>

namespace sheaf::gl {

/// What a binding point for uniform blocks reads. A `size` of 0 is the whole buffer.
struct BlockBinding {
    GLuint buffer = 0;
    GLintptr offset = 0;
    GLsizeiptr size = 0;

    friend bool operator==(const BlockBinding&, const BlockBinding&) = default;
};

/// One context's functions and capabilities, and a mirror of its state through which redundant changes are skipped.
class Device {
public:
    Device(std::unique_ptr<Context> context, GlTier tier, const GlOptions& options);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    /// Brackets all use of the context. The outermost pair takes a shared one over and hands it back.
    void enter();
    void leave() noexcept;
    /// For deleting objects, which needs no particular state. False if the context cannot be had.
    bool tryToMakeCurrent() noexcept;
    /// Ends that, unless a scope is open.
    void giveContextBack() noexcept;
    /// Notes that the device has done all that it was given.
    void noteIdle() { isIdle_ = true; }
    void abandon() { isAbandoned_ = true; }
    /// Also true in a forked child, where the driver has lost its threads.
    [[nodiscard]] bool isAbandoned() const { return isAbandoned_ || forks_ != forkCount(); }
    /// Differs after other code may have changed the state.
    [[nodiscard]] std::uint64_t handovers() const { return handovers_; }
    /// Runs the `calls` that make `what`, and throws if they fail, as by running out of memory.
    template <class Calls>
    void allocate(const char* what, std::size_t bytes, const Calls& calls) const {
        checkEarlierWork();
        calls();
        checkAllocation(what, bytes);
    }

    [[nodiscard]] GLint number(GLenum name) const;

    void useProgram(GLuint program);
    void bindVertexArray(GLuint vertexArray);
    void bindFramebuffer(GLuint framebuffer);
    void bindTexture(GLuint unit, GLenum target, GLuint texture, GLuint sampler);
    void bindUniformBlock(GLuint binding, const BlockBinding& block);
    /// Binds a texture in order to change it.
    void editTexture(GLenum target, GLuint texture);
    /// OpenGL reuses the names of deleted objects, so the mirror must not remember them.
    void forgetBindings();

    // In gl_render_state.cpp.
    /// Throws if the state needs a capability that the device lacks.
    void checkRenderState(const RenderState& state) const;
    void setRenderState(const RenderState& state);
    /// Its masks and operations, which leaves the test on or off as it is.
    void setStencilRules(const Stencil& stencil);
    /// Turns on that many, and the others off.
    void setClipDistances(int count);
    /// Lets `flat` values come from whichever vertex is faster for the device, and not from the last.
    void setFlatFromAnyVertex(bool isAllowed);
    /// OpenGL ES always encodes.
    void setSrgbEncoding(bool enabled);
    /// Undoes the state of draws that would also affect a clear or a copy.
    void allowAllWrites();

    void setViewport(const Rectangle& viewport);
    /// Nothing turns the scissor test off.
    void setScissor(const std::optional<Rectangle>& scissor);
    void setZeroToOneDepth(bool enabled);
    /// The index that restarts a strip, or nothing to turn that off.
    void setRestartIndex(std::optional<GLuint> index);

    GladGLContext api{};
    const GlTier tier;
    Capabilities capabilities;
    Extensions extensions;
    Statistics statistics;

private:
    /// Records `value`, and says whether it is news to the context.
    template <class T>
    bool changes(std::optional<T>& known, const T& value) {
        if (known == std::optional<T>(value)) return false;
        known = value;
        ++statistics.stateChanges;
        return true;
    }
    void enable(GLenum feature, bool enabled) const { (enabled ? api.Enable : api.Disable)(feature); }
    void selectUnit(GLuint unit);

    // In gl_errors.cpp.
    void startReportingErrors();
    void stopReportingErrors() const;
    /// Empties the driver's list of errors, and returns whether running out of memory was among them.
    bool takeErrors(bool areOurs) const;
    /// Whether someone wants to hear of errors, and the driver does not announce them.
    [[nodiscard]] bool pollsForErrors() const { return onDriverError_ && api.KHR_debug == 0; }
    void checkEarlierWork() const;
    void checkAllocation(const char* what, std::size_t bytes) const;

    struct Blending {
        BlendMode ofAll = BlendMode::Replace;
        decltype(RenderState::blendEachSurface) ofSurfaces{};

        friend bool operator==(const Blending&, const Blending&) = default;
    };
    void setDepthState(const RenderState& state);
    void setDepthWrite(bool enabled);
    void setColorWrite(const glm::bvec4& channels);
    void setStencil(const Stencil& stencil);
    void setBlending(const Blending& blending);

    // In gl_handover.cpp.
    [[nodiscard]] BlockBinding readBlockBinding(GLuint binding) const;
    void restoreBlockBindings();
    void takeOver();
    void handBack();
    /// Puts the state that we never change, but that would affect us, to its defaults.
    void resetUnusedState() const;
    /// The state that is the same for all of our drawing, or its defaults.
    void setFixedState(bool isOurs) const;

    struct Unit {
        std::optional<GLuint> texture, sampler;
        bool isUsed = false;
    };
    struct BlockSlot {
        std::optional<BlockBinding> known;
        /// What the host had bound, once we have bound anything else.
        std::optional<BlockBinding> ofHost;
    };

    std::unique_ptr<Context> context_;
    WarningHandler onDriverError_;
    /// Empty means unknown.
    struct {
        std::optional<GLuint> program, vertexArray, framebuffer, activeUnit, restartIndex;
        std::optional<int> clipDistances;
        std::optional<CullMode> cull;
        std::optional<DepthTest> depthTest;
        std::optional<Blending> blending;
        std::optional<Stencil> stencilRules;
        std::optional<glm::bvec4> colorWrite;
        std::optional<bool> usesStencil, alphaToCoverage, encodesSrgb, flatFromFirstVertex;
        std::optional<bool> frontIsClockwise, depthWrite, zeroToOneDepth, wireframe;
        std::optional<glm::vec2> depthBias, depthRange;
        std::optional<Rectangle> viewport, scissor;
    } known_;
    std::vector<Unit> units_;
    std::vector<BlockSlot> blocks_;
    /// What the host gets back as it was.
    struct {
        GLuint drawFramebuffer = 0, readFramebuffer = 0, uniformBuffer = 0;
        std::array<GLint, 4> viewport{};
    } host_;
    int depth_ = 0;
    std::uint64_t handovers_ = 0;
    bool isAbandoned_ = false, isIdle_ = false;
    const std::uint32_t forks_ = forkCount();
};

/// What the objects of a device share: they stay where they were made, and count towards its statistics.
class Object {
public:
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    [[nodiscard]] GLuint name() const { return name_; }

protected:
    using Deleter = void(GLAD_API_PTR*)(GLsizei, const GLuint*);
    using Generator = void(GLAD_API_PTR*)(GLsizei, GLuint*);

    Object(Device& device, Generator generate, Deleter deleter);
    ~Object();
    void setMemoryUse(std::size_t bytes);

    Device& device_;
    const GladGLContext& gl_;

private:
    GLuint name_ = 0;
    Deleter deleter_;
    std::size_t bytes_ = 0;
};

} // namespace sheaf::gl
