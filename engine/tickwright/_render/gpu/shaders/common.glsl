#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif

vec4 entry(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}
