layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec4 aColour;
layout(location = 4) in mat4x3 iPlace;
layout(location = 8) in vec4 iTint;
layout(location = 9) in vec2 iErrorAndTop;

uniform vec3 uColour;
uniform float uCut;
uniform bool uFaceted;
uniform sampler2D uTexture;
uniform vec3 uTrunk;
uniform float uBare;

out vec3 vPosition;
out vec3 vNormal;
out vec2 vUv;
out vec2 vFigure;  // How nearly it is the size of a person; and if at all, how far it is towards the sun to its top.
out vec4 vColourAndError;
#if defined(SCORCHED) || defined(TREE)
out vec3 vUnburnt;  // Where it was before it burnt.
out vec3 vGrain;    // The same from the mesh's middle, so that marks stay put as the eye moves.
#endif

void main() {
  vUv = vec2(aUv.x, 1.0 - aUv.y);
  vColourAndError = vec4(uColour * aColour.rgb * iTint.rgb, iErrorAndTop.x);
  vec3 position = aPosition;
#if defined(SCORCHED) || defined(TREE)
  vUnburnt = iPlace * vec4(aPosition, 1);
  vGrain = mat3(iPlace) * aPosition;
#endif
#if defined(TREE) && !defined(CUT_OUT)
  vec3 paint = vColourAndError.rgb;
#ifdef TEXTURED
  paint *= textureLod(uTexture, vUv, 0.0).rgb;
#endif
  if (isLeafColour(paint)) position = withered(position, uTrunk, uBare);
#endif
  vPosition = iPlace * vec4(position, 1);
  vNormal = mat3(cross(iPlace[1], iPlace[2]), cross(iPlace[2], iPlace[0]), cross(iPlace[0], iPlace[1])) * aNormal;
  vNormal *= float(!uFaceted) / max(length(vNormal), 1e-18);
  vFigure = vec2(iTint.a, iTint.a > 0.0 ? (iErrorAndTop.y + 0.05 - vPosition.y) / kSun.y : 0.0);
  gl_ClipDistance[0] = uCut - vPosition.y;
  gl_Position = uViewProjection * vec4(vPosition, 1);
}
