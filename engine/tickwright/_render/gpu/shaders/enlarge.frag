uniform float factor;
uniform float strength;

vec4 effect(vec2 uv) {
    return strength * texture(screen, uv * resolution / (factor * vec2(textureSize(screen, 0))));
}
