in vec2 place;
in vec4 form; // Width, height, angle in degrees, and the look's number with flags as its fraction.
in vec4 tint;

uniform sampler2D looks;
uniform vec2 toClip; // From pixels. Its y is negative for a window, whose top row comes last.
uniform vec4 turn;

out vec2 local; // In pixels from the quad's top left.
flat out vec2 size;
flat out vec4 color;
flat out ivec4 how; // Kind, sampling, channel order, and whether it is mirrored.
flat out vec4 first;
flat out vec4 second;
flat out int isTurned;
flat out int isTile; // A smooth edge would show as a seam against its neighbour.

const int SPRITE = 0, BLIT = 1, LIGHT = 5;

vec2 turned(vec2 point, vec2 by) {
    return vec2(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x);
}

void main() {
    int look = 3 * int(form.w);
    how = ivec4(entry(looks, look));
    first = entry(looks, look + 1);
    second = entry(looks, look + 2);
    int flags = int(4.0 * fract(form.w));
    second.w = float(1 - flags / 2); // What glows has no alpha.
    isTile = flags & 1;
    size = form.xy;
    color = tint;
    bool isSquare = round(form.z / 90.0) * 90.0 == form.z;
    isTurned = int(!isSquare || turn.x != 1.0);
    vec2 by = vec2(cos(radians(form.z)), sin(radians(form.z)));
    by = isSquare ? round(by) : by;
    // A smooth edge needs a pixel of room.
    bool isHard = isTile == 1 || how.x == BLIT || how.x == LIGHT || (how.x == SPRITE && isTurned == 0);
    float margin = isHard || min(size.x, size.y) <= 0.0 ? 0.0 : 1.0;
    local = vec2(gl_VertexID & 1, gl_VertexID >> 1) * (size + 2.0 * margin) - margin;
    vec2 pixel = place + turned(local - 0.5 * size, by);
    pixel = turn.zw + turned(pixel - turn.zw, turn.xy);
    gl_Position = vec4(pixel * toClip - sign(toClip), 0.0, 1.0);
}
