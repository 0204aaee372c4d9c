uniform sampler2D points;
uniform int first;
uniform int count;

vec4 effect(vec2 uv) {
    vec4 own = texelFetch(screen, ivec2(uv * resolution), 0);
    vec3 color = round(255.0 * min(own.rgb / max(own.a, 1.0 / 255.0), 1.0)), best = color;
    float least = 1e9;
    for (int n = 0; n < count; n++) {
        vec3 other = entry(points, first + n).rgb, gap = color - other;
        float far = dot(gap * gap, vec3(3.0, 4.0, 2.0));
        best = far < least ? other : best;
        least = min(least, far);
    }
    return vec4(best / 255.0, 1.0) * own.a;
}
