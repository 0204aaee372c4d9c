// What comes before every effect, a game's own too.
in vec2 where;
out vec4 effectResult;

uniform sampler2D screen;
uniform vec2 resolution;
uniform float zoom;
uniform float time;

vec4 effect(vec2 uv);

void main() {
    effectResult = effect(where);
}
