uniform vec3 uEye;  // X and Z are within the grid's longest period.

in vec3 vRay;
out vec4 oColour;

float gridLines(vec2 place, vec2 blur, float spacing) {
  vec2 pixels = abs(fract(place / spacing + 0.5) - 0.5) * spacing / blur;
  float crowding = smoothstep(0.02, 0.2, max(blur.x, blur.y) / spacing);
  return (1.0 - min(min(pixels.x, pixels.y), 1.0)) * (1.0 - crowding);
}

void main() {
  vec3 ray = normalize(vRay);
  vec3 colour = mix(kHorizon, vec3(0.27, 0.42, 0.64), sqrt(max(ray.y, 0.0)));
  colour = mix(colour, vec3(0.20, 0.22, 0.25), 1.0 - exp(min(ray.y, 0.0) * 9.0));

#ifdef GRID
  float reach = -uEye.y / ray.y;
  vec2 place = uEye.xz + ray.xz * reach;
  vec2 blur = max(fwidth(place), 1e-6);
  float lines = max(max(gridLines(place, blur, 1.0) * 0.07, gridLines(place, blur, 10.0) * 0.13), gridLines(place, blur, 100.0) * 0.18);
  if (reach > 0.0) colour += lines;
#endif
  oColour = vec4(colour, 1);
}
