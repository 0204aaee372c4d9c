uniform ivec2 direction;
uniform float sigma;
uniform float gain; // A faint glow must be strengthened before it is rounded to a byte.

vec4 effect(vec2 uv) {
    ivec2 at = ivec2(gl_FragCoord.xy), last = textureSize(screen, 0) - 1;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int n = -6; n <= 6; n++) {
        float share = exp(-0.5 * float(n * n) / max(sigma * sigma, 1e-4));
        sum += share * texelFetch(screen, clamp(at + n * direction, ivec2(0), last), 0);
        total += share;
    }
    return sum * (gain / total);
}
