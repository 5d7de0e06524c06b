#include "renderer/gl_objects.hpp"

#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <string>

namespace flounce::editor::gl {
namespace {

constexpr GLsizei log_size = 1024;

void attach(GLuint program, GLenum type, const std::string& source, Diagnostics& diagnostics) {
  const GLuint shader = glCreateShader(type);
  const std::array sources{"#version 330 core\n", source.c_str()};
  glShaderSource(shader, 2, sources.data(), nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    std::array<char, log_size> log{};
    glGetShaderInfoLog(shader, log_size, nullptr, log.data());
    diagnostics.error("", std::string("OpenGL refused a shader: ") + log.data());
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

}  // namespace

Object::Object(Kind kind) : kind_(kind) {
  switch (kind_) {
    case Kind::buffer:
      glGenBuffers(1, &name_);
      break;
    case Kind::vertex_array:
      glGenVertexArrays(1, &name_);
      break;
    case Kind::texture:
      glGenTextures(1, &name_);
      break;
    case Kind::renderbuffer:
      glGenRenderbuffers(1, &name_);
      break;
    case Kind::framebuffer:
      glGenFramebuffers(1, &name_);
      break;
    case Kind::program:
      name_ = glCreateProgram();
      break;
  }
}

Object::~Object() {
  if (name_ == 0) {
    return;
  }
  switch (kind_) {
    case Kind::buffer:
      glDeleteBuffers(1, &name_);
      break;
    case Kind::vertex_array:
      glDeleteVertexArrays(1, &name_);
      break;
    case Kind::texture:
      glDeleteTextures(1, &name_);
      break;
    case Kind::renderbuffer:
      glDeleteRenderbuffers(1, &name_);
      break;
    case Kind::framebuffer:
      glDeleteFramebuffers(1, &name_);
      break;
    case Kind::program:
      glDeleteProgram(name_);
      break;
  }
}

void feed(GLuint attribute, GLuint buffer, int floats, std::size_t start, std::size_t stride) {
  if (buffer == 0) {
    glDisableVertexAttribArray(attribute);
    glVertexAttrib4f(attribute, 1.0F, 1.0F, 1.0F, 1.0F);
    return;
  }
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glEnableVertexAttribArray(attribute);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
  const auto* offset = reinterpret_cast<const void*>(start);
  glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                        offset);
}

Program::Program(const std::string& vertex, const std::string& fragment, Diagnostics& diagnostics,
                 const std::string& geometry) {
  attach(object_.name(), GL_VERTEX_SHADER, vertex, diagnostics);
  attach(object_.name(), GL_FRAGMENT_SHADER, fragment, diagnostics);
  if (!geometry.empty()) {
    attach(object_.name(), GL_GEOMETRY_SHADER, geometry, diagnostics);
  }
  glLinkProgram(object_.name());
  GLint linked = GL_FALSE;
  glGetProgramiv(object_.name(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE && !diagnostics.has_errors()) {
    std::array<char, log_size> log{};
    glGetProgramInfoLog(object_.name(), log_size, nullptr, log.data());
    diagnostics.error("", std::string("OpenGL could not link a shader: ") + log.data());
  }
}

GLint Program::place(const char* name) const { return glGetUniformLocation(object_.name(), name); }

void Program::set(const char* name, int value) const { glUniform1i(place(name), value); }

void Program::set(const char* name, float value) const { glUniform1f(place(name), value); }

void Program::set(const char* name, const glm::vec2& value) const {
  glUniform2fv(place(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::vec3& value) const {
  glUniform3fv(place(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::vec4& value) const {
  glUniform4fv(place(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::mat3& value) const {
  glUniformMatrix3fv(place(name), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::mat4& value) const {
  glUniformMatrix4fv(place(name), 1, GL_FALSE, glm::value_ptr(value));
}

}  // namespace flounce::editor::gl
