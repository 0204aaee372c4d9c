uniform ivec4 area;
uniform int factor;
uniform float threshold;

vec4 effect(vec2 uv) {
    ivec2 start = ivec2(gl_FragCoord.xy) * factor, end = min(start + factor, area.zw);
    vec4 sum = vec4(0.0);
    for (int y = start.y; y < end.y; y++) {
        for (int x = start.x; x < end.x; x++) {
            sum += max(texelFetch(screen, area.xy + ivec2(x, y), 0) - threshold, 0.0);
        }
    }
    return sum / (float((end.x - start.x) * (end.y - start.y)) * (1.0 - threshold));
}
