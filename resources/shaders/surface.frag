// Each feature is compiled in only where it is needed: a software rasteriser pays for both sides of a branch.

uniform sampler2D uTexture;
uniform sampler3D uScorch;
uniform vec3 uScorchOrigin;
uniform vec3 uScorchSize;
uniform float uBare;

in vec3 vPosition;
in vec3 vNormal;
in vec2 vUv;
in vec2 vFigure;
in vec4 vColourAndError;
#if defined(SCORCHED) || defined(TREE)
in vec3 vUnburnt;
in vec3 vGrain;
#endif
out vec4 oColour;

#ifdef SCORCHED
// Below zero before it lights, and one as it goes out.
float progressAt(float grain, vec3 facet) {
#ifdef BURNT_OUT
  return 2.0;
#else
  // Looking a little aside, by the grain, hides the edges of the cubes. A time below zero means that no cube is there.
  vec3 place = (vUnburnt - uScorchOrigin) / uScorchSize;
  vec3 aside = (grain - 0.5) * 1.3 / vec3(textureSize(uScorch, 0));
  vec2 burn = textureLod(uScorch, place + aside - facet * dot(aside, facet), 0.0).xy;
  if (burn.x < 0.0) burn = textureLod(uScorch, place, 0.0).xy;
#ifdef TREE
  // A simplified crown strays from its cubes, and is as burnt there as the tree is bare.
  if (burn.x < 0.0) return 1.3 * uBare;
#endif
  return burn.x < 0.0 ? -1.0 : (uTime - burn.x) / max(burn.y - burn.x, 1e-3);
#endif
}
#endif

void main() {
  // Derivatives come first: after a discard, the neighbours that they are taken from may be gone.
  vec3 facet = normalize(cross(dFdx(vPosition), dFdy(vPosition)));
  vec3 colour = vColourAndError.rgb;
#if defined(SCORCHED) || defined(TREE)
  float grain = noise2d(vGrain.xz * 5.0 + vGrain.y * 3.7) * 0.6 + noise2d(vGrain.zy * 13.0 + vGrain.x * 9.0) * 0.4;
#endif
#ifdef TEXTURED
  vec4 texel = texture(uTexture, vUv);
  colour *= texel.rgb;
#endif
#ifdef CUT_OUT
  if (texel.a < 0.5) discard;
#ifdef TREE
  if (grain < uBare && (isLeafColour(colour) || textureLod(uTexture, vUv, 4.0).a < 0.99)) discard;
#endif
#endif

#ifdef SILHOUETTE
  oColour = vec4(1);
#else
  // Winding cannot be trusted, so whichever side faces the eye is the outside.
  vec3 normal = dot(vNormal, vNormal) > 0.01 ? faceforward(normalize(vNormal), -facet, vNormal) : facet;
#ifdef BEYOND_SHADOWS
  float sun = 1.0;
#else
  // The back of a figure is always in its own shadow. What matters is whether it stands in the shade of something else.
  vec3 past = kSun * (dot(facet, kSun) < 0.1 ? vFigure.y : 0.0);
  float sun = sunShare(vPosition + facet * vColourAndError.a + past, facet);
#endif
  vec3 light = toLinear(colour) * (lightOn(normal, sun) + fillOn(normal, vPosition, sun, vFigure.x));
#ifdef SCORCHED
  float progress = progressAt(grain, facet);
  light *= 1.0 - 0.95 * smoothstep(0.0, 0.1, progress - 0.15 * grain);
  light += vec3(0.9, 0.11, 0.005) * (0.03 + pow(smoothstep(0.5, 0.9, grain), 2.0)) * smoothstep(0.0, 0.1, progress) * (1.0 - smoothstep(0.7, 1.2, progress));
#endif
  oColour = vec4(inFog(toDisplay(light), vPosition), 1);
#endif
}
