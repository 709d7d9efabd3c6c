#include "viewport/gl/shader.h"

#include <QDir>
#include <QFile>

#include "base/error.h"

namespace conifer {

std::string shaderSource(std::vector<std::string> names) {
  names.insert(names.begin(), "common.glsl");
  std::string source =
      fmt::format("#version 330 core\nconst vec3 kSun = vec3({}, {}, {});\nconst float kShadowPixels = {}.0;\n",
                  kSunDirection.x, kSunDirection.y, kSunDirection.z, kShadowPixels);
  for (const std::string& name : names) {
    QFile file(QDir(":/shaders").filePath(QString::fromStdString(name)));
    source += file.open(QFile::ReadOnly) ? file.readAll().toStdString() : fmt::format("#define {}\n", name);
  }
  return source;
}

Shader::Shader(std::vector<std::string> vertex, std::vector<std::string> fragment)
    : vertex_(std::move(vertex)), fragment_(std::move(fragment)) {}

Shader::~Shader() {
  glDeleteProgram(program_);
}

void Shader::compile() {
  const GLuint program = glCreateProgram();
  std::string complaints;
  std::array<char, 1024> log{};
  for (const auto& [kind, names] : {std::pair(GL_VERTEX_SHADER, &vertex_), {GL_FRAGMENT_SHADER, &fragment_}}) {
    const std::string source = shaderSource(*names);
    const char* text = source.c_str();
    const GLuint stage = glCreateShader(kind);
    glShaderSource(stage, 1, &text, nullptr);
    glCompileShader(stage);
    glGetShaderInfoLog(stage, log.size(), nullptr, log.data());
    complaints += log.data();
    glAttachShader(program, stage);
    glDeleteShader(stage);  // The program keeps it for as long as it needs it.
  }
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    throw Error("the graphics driver could not compile the shader {}: {}{}", fragment_.back(), complaints, log.data());
  }
  program_ = program;
}

void Shader::run(const Scene& scene, const std::function<void()>& draw) {
  if (program_ == 0) compile();
  glUseProgram(program_);
  set("uViewProjection", scene.viewProjection);
  set("uTime", scene.time);
  set("uCut", scene.cut);
  set("uFogPerSquareMetre", 1 / square(std::max(scene.view.focus * 9, 450.0)));
  set("uSize", Vec2f(scene.size));
  set("uPixelAngle", scene.pixelAngle());
  set("uEyeInShadow", Vec3f(scene.toShadow[3]));
  set("uShadowScale", 2 / (kShadowPixels * scene.shadowTexel));
  set("uShadowMap", TextureUnit::ShadowMap);
  draw();
}

}  // namespace conifer
