uniform float factor;
uniform int isGlow;

vec4 effect(vec2 uv) {
    vec4 found = texture(screen, uv * resolution / (factor * vec2(textureSize(screen, 0))));
    return isGlow == 0 ? found : vec4(found.rgb, max(found.r, max(found.g, found.b)));
}
