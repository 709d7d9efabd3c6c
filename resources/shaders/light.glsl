// Sun and sky.

uniform sampler2DShadow uShadowMap;
uniform vec3 uEyeInShadow;  // From -1 to 1 across the map.
uniform float uShadowScale;  // Of that range to a metre.

const vec3 kSunRight = normalize(cross(vec3(0, 1, 0), kSun));
const mat3 kSunAxes = mat3(kSunRight, cross(kSun, kSunRight), -0.25 * kSun);

// 1 in the sun and 0 in shadow. Shadows fade out towards the edge of their map.
float sunShare(vec3 position, vec3 normal) {
  vec3 place = (position * uShadowScale + (normal * 1.6 + kSun) * (2.0 / kShadowPixels)) * kSunAxes + uEyeInShadow;
  float edge = smoothstep(0.85, 1.0, max(abs(place.x), abs(place.y)));
  return max(textureLod(uShadowMap, place * 0.5 + 0.5, 0.0), edge);
}

// Some of the sun reaches into shadow, and a second light faces it, so that a room with a roof still has form.
vec3 lightOn(vec3 normal, float sun) {
  vec3 sky = mix(vec3(0.20, 0.18, 0.17), vec3(0.30, 0.35, 0.43), normal.y * 0.5 + 0.5);
  float facing = dot(normal, kSun);
  return sky + vec3(0.86, 0.78, 0.64) * max(facing, 0.0) * mix(0.16, 1.0, sun) + vec3(0.10, 0.11, 0.14) * max(-facing, 0.0);
}

// In shade, a lamp at the eye: what faces the viewer is lighter than the walls that run away on either side.
// It is far brighter on a figure, which would otherwise have the very shade of the wall behind it.
vec3 fillOn(vec3 normal, vec3 position, float sun, float figure) {
  float facing = dot(normal, position);
  facing *= facing / dot(position, position);
  return vec3(0.22, 0.20, 0.17) * (facing - 0.25 + figure * (1.3 + 2.2 * facing) * (1.0 - sun)) * (1.0 - sun * clamp(3.0 * dot(normal, kSun), 0.0, 1.0));
}
