#pragma once

#include <epoxy/gl.h>

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "flounce/diagnostics.hpp"

// Owners of OpenGL's objects. The context must be current for as long as one is touched.
namespace flounce::editor::gl {

enum class Kind : std::uint8_t {
  buffer,
  vertex_array,
  texture,
  renderbuffer,
  framebuffer,
  program
};

class Object {
 public:
  Object() = default;  ///< Holds nothing, and has the name 0.
  explicit Object(Kind kind);
  Object(Object&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object();

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  Kind kind_ = Kind::buffer;
  GLuint name_ = 0;
};

/// Replaces a buffer's contents, and leaves it bound as the array buffer.
template <typename Elements>
void fill(const Object& buffer, const Elements& elements, GLenum usage) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(elements).size_bytes()),
               elements.data(), usage);
}

/// Feeds an attribute of `floats` components from `buffer`; from buffer 0 it is all ones.
/// `start` and `stride` are in bytes.
void feed(GLuint attribute, GLuint buffer, int floats, std::size_t start = 0,
          std::size_t stride = 0);

class Program {
 public:
  /// The sources are GLSL 3.30 without the version line. A failure goes to `diagnostics`.
  Program(const std::string& vertex, const std::string& fragment, Diagnostics& diagnostics,
          const std::string& geometry = {});

  void use() const { glUseProgram(object_.name()); }

  /// \name Uniforms, of the program in use
  /// \{
  void set(const char* name, int value) const;  ///< Also a bool, or a sampler's unit.
  void set(const char* name, float value) const;
  void set(const char* name, const glm::vec2& value) const;
  void set(const char* name, const glm::vec3& value) const;
  void set(const char* name, const glm::vec4& value) const;
  void set(const char* name, const glm::mat3& value) const;
  void set(const char* name, const glm::mat4& value) const;
  /// \}

 private:
  [[nodiscard]] GLint place(const char* name) const;

  Object object_{Kind::program};
};

}  // namespace flounce::editor::gl
