uniform float pitch;
uniform float scanlines;
uniform float mask;
uniform float vignette;

vec4 effect(vec2 uv) {
    ivec2 at = ivec2(uv * resolution);
    float line = 1.0 - scanlines * (0.5 - 0.5 * cos(6.2831853 * fract(float(at.y) / pitch)));
    float away = 0.5 * dot(2.0 * uv - 1.0, 2.0 * uv - 1.0);
    vec3 stripes = 1.0 - mask * vec3(notEqual(ivec3(at.x % 3), ivec3(0, 1, 2)));
    return texelFetch(screen, at, 0) * vec4(stripes * line * (1.0 - vignette * away * away), 1.0);
}
