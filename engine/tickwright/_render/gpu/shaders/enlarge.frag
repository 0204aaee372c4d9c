uniform float factor;
uniform float glow; // A bloom's strength, or -1 for a blur.

vec4 effect(vec2 uv) {
    vec4 found = texture(screen, uv * resolution / (factor * vec2(textureSize(screen, 0))));
    return glow < 0.0 ? found : glow * vec4(found.rgb, max(found.r, max(found.g, found.b)));
}
