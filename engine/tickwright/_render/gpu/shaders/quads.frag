in vec2 local;
flat in vec2 size;
flat in vec4 color;
flat in ivec4 how;
flat in vec4 first; // An image's area in its texture; a shape's thickness, radius and edges.
flat in vec4 second; // How much of that area fills the quad, the flash, and 0 to glow.
flat in int isTurned;
flat in int isTile;

uniform sampler2D image;
uniform sampler2D points;

out vec4 result;

const int SPRITE = 0, BLIT = 1, BOX = 2, OVAL = 3, POLYGON = 4;
const int SHARP = 0, SMOOTH = 1, AVERAGED = 2;
const int RGBA = 0, BGRX = 2;
const int MAX_TAPS = 34;

// Filtering is done here, so that an atlas needs no gaps and the result is the software renderer's.
vec4 texel(ivec2 at) {
    at = clamp(at, ivec2(0), ivec2(first.zw) - 1);
    at.x = how.w == 1 ? int(first.z) - 1 - at.x : at.x;
    vec4 found = texelFetch(image, ivec2(first.xy) + at, 0);
    return how.z == RGBA ? found : vec4(found.bgr, how.z == BGRX ? 1.0 : found.a);
}

// A pixel is the mean of z linear samples, of which the first is at x and each next is y further.
// If z is 0, it is the mean of the stretch from x to x + y.
vec3 footprint(float at, float own, float drawn) {
    float ratio = own / drawn;
    if (isTurned == 0 && how.y == AVERAGED && ratio > 1.0) {
        return vec3(floor(at) * ratio - 0.5, ratio, 0.0);
    }
    float count = min(exp2(max(0.0, ceil(log2(ratio) - 1e-4))), 32.0), gap = ratio / count;
    if (isTurned == 1) {
        return vec3((at - 0.5) * ratio + 0.5 * gap - 0.5, gap, count);
    }
    gap = count * drawn == own + 1.0 ? 1.0 : gap; // pygame gains one pixel by repeating the last.
    return vec3(floor(at) * count * gap, gap, count);
}

float weight(vec3 print, float at) {
    if (print.z == 0.0) {
        return max(0.0, min(print.x + print.y, at + 0.5) - max(print.x, at - 0.5));
    }
    float sum = 0.0;
    for (float n = 0.0; n < print.z; n++) {
        sum += max(0.0, 1.0 - abs(print.x + n * print.y - at));
    }
    return sum;
}

vec4 filtered() {
    vec3 across = footprint(local.x, second.x, size.x), down = footprint(local.y, second.y, size.y);
    vec2 start = vec2(across.x, down.x);
    vec2 reach = vec2(across.y, down.y) * abs(vec2(across.z, down.z) - 1.0);
    ivec2 low = ivec2(floor(start)), high = ivec2(ceil(start + reach));
    ivec2 stride = (high - low) / MAX_TAPS + 1;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = low.y; y <= high.y; y += stride.y) {
        float row = weight(down, float(y));
        for (int x = low.x; x <= high.x; x += stride.x) {
            float share = row * weight(across, float(x));
            sum += share * texel(ivec2(x, y));
            total += share;
        }
    }
    return sum / max(total, 1e-6);
}

vec4 picture() {
    vec2 inside = min(local, size - local) + float(isTile);
    vec4 found;
    if (isTurned == 0 && (how.y == SHARP || size == second.xy)) {
        // SDL steps through the source in 16.16 fixed point.
        uvec2 stride = (uvec2(second.xy) << 16) / uvec2(size);
        found = texel(ivec2((stride / 2u + uvec2(local) * stride) >> 16));
    } else if (how.y == SHARP) {
        found = texel(ivec2(floor(local * second.xy / size)));
        found *= how.x == SPRITE ? step(0.0, min(inside.x, inside.y)) : 1.0;
    } else {
        vec2 cover = how.x == SPRITE && isTurned == 1 ? clamp(inside + 0.5, 0.0, 1.0) : vec2(1.0);
        found = filtered() * cover.x * cover.y;
    }
    return vec4(mix(found.rgb * color.rgb, found.aaa, second.z), found.a);
}

float box(vec2 at, vec2 halfSize, float radius) {
    vec2 past = abs(at) - halfSize;
    if (radius > 0.0 && min(past.x, past.y) > -radius) {
        return clamp(0.5 + radius - length(past + radius), 0.0, 1.0);
    }
    vec2 cover = clamp(0.5 - past, vec2(0.0), min(2.0 * halfSize, 1.0));
    return cover.x * cover.y;
}

float oval(vec2 at, vec2 radii) {
    float level = length(at / radii), slope = length(at / (radii * radii));
    return slope < 1e-9 ? 1.0 : clamp(0.5 - level * (level - 1.0) / slope, 0.0, 1.0);
}

float turning(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float polygon(vec2 at, float thickness) {
    float nearest = 1e9;
    bool isInside = false;
    for (int n = 0; n < int(first.w); n++) {
        vec4 edge = entry(points, int(first.z) + n);
        vec2 side = edge.zw - edge.xy, to = at - edge.xy;
        float along = clamp(dot(to, side) / max(dot(side, side), 1e-9), 0.0, 1.0);
        nearest = min(nearest, length(to - side * along));
        if ((edge.y > at.y) != (edge.w > at.y) && (turning(side, to) > 0.0) == (side.y > 0.0)) {
            isInside = !isInside;
        }
    }
    float depth = thickness > 0.0 ? 0.5 * thickness - nearest : isInside ? nearest : -nearest;
    return clamp(0.5 + depth, 0.0, 1.0);
}

float light(vec2 at, float radius) {
    float left = max(0.0, 1.0 - dot(at, at) / (radius * radius));
    at -= first.xy;
    for (int n = 0; n < int(first.w) && left > 0.0; n++) {
        vec4 edge = entry(points, int(first.z) + n);
        float way = sign(turning(edge.xy, edge.zw));
        bool isBetween = way * turning(edge.xy, at) >= 0.0 && way * turning(at, edge.zw) >= 0.0;
        left = isBetween && way * turning(edge.zw - edge.xy, at - edge.xy) < 0.0 ? 0.0 : left;
    }
    return left * left;
}

float coverage() {
    vec2 halfSize = 0.5 * size, at = local - halfSize;
    at = isTurned == 0 && how.x == BOX ? round(at * 2.0) / 2.0 : at; // It is a pixel's middle.
    float thickness = first.x, least = min(halfSize.x, halfSize.y);
    if (how.x == BOX) {
        float radius = min(first.y, min(floor(least), 256.0));
        float outer = box(at, halfSize + (radius == 0.0 ? float(isTile) : 0.0), radius);
        bool isHollow = thickness > 0.0 && thickness < floor(least);
        return isHollow ? outer - box(at, halfSize - thickness, radius - thickness) : outer;
    }
    if (how.x == OVAL) {
        bool isHollow = thickness > 0.0 && thickness < least;
        return oval(at, halfSize) - (isHollow ? oval(at, halfSize - thickness) : 0.0);
    }
    return how.x == POLYGON ? polygon(at, thickness) : light(at, halfSize.x);
}

void main() {
    result = color.a * (how.x <= BLIT ? picture() : vec4(color.rgb, 1.0) * coverage());
    result.a *= second.w;
}
