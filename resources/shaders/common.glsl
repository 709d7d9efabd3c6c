// Comes first in every shader. Positions are in world axes, from the eye, so that floats hold them exactly.
// The program defines kSun and kShadowPixels above this. A software rasteriser reads a uniform again for every few
// pixels, so what can be a constant is one.

uniform mat4 uViewProjection;
uniform float uTime;
uniform float uFogPerSquareMetre;
uniform float uPixelAngle;  // The width of a pixel one metre from the eye.

const vec3 kHorizon = vec3(0.62, 0.69, 0.76);

float hash(vec2 p) {
  vec3 q = fract(p.xyx * vec3(0.1031, 0.1030, 0.0973));
  q += dot(q, q.yzx + 33.33);
  return fract((q.x + q.y) * q.z);
}

float noise2d(vec2 p) {
  vec2 cell = floor(p);
  vec2 f = smoothstep(0.0, 1.0, p - cell);
  return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), f.x), f.y);
}

// Squares stand in for the sRGB curve: near enough to the eye, and far cheaper on a software rasteriser.
vec3 toLinear(vec3 colour) { return colour * colour; }
vec3 toDisplay(vec3 light) { return sqrt(light); }

vec4 unpackColour(uint bytes) { return vec4(uvec4(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 255u) / 255.0; }

bool isLeafColour(vec3 colour) { return colour.g > 0.95 * colour.r && colour.g > 1.1 * colour.b; }

// A solid crown has no branches to lay bare. So it shrinks unevenly towards the trunk, and leaves a snag as tall as it was.
vec3 withered(vec3 vertex, vec3 trunk, float bare) {
  float chance = hash(vertex.xz * 37.0 + vertex.y * 91.0);
  vertex.xz = trunk.xz + (vertex.xz - trunk.xz) * mix(1.0, 0.07 + 0.4 * pow(chance, 5.0), bare);
  return vertex;
}

vec3 inFog(vec3 colour, vec3 position) {
  float depth = dot(position, position) * uFogPerSquareMetre;
  return mix(colour, kHorizon, depth / (1.0 + depth));
}
