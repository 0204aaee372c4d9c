// Carrying out the GPU renderer's batch commands with WebGL2, as _render/gpu/device.py does with OpenGL.

/** @typedef {[number, number, number, number]} Four */
/** @typedef {[start: number, length: number]} Span */
/** @typedef {{texture: WebGLTexture, size: [number, number], hasFloats: boolean, target?: WebGLFramebuffer}} Texture */
/** @typedef {{program: WebGLProgram, uniforms: Map<string, (numbers: number[]) => void>}} Program */

const [WINDOW, LOOKS, POINTS] = [0, 1, 2];
const FORM_BYTES = 20;
const ATTRIBUTES = ["place", "form", "tint"];

export class ShaderError extends Error {}

export class Device {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    /** @type {Map<number, Texture>} */
    this.textures = new Map();
    /** @type {Program[]} */
    this.programs = [];
    this.block = new Uint8Array();
    this.buffers = [gl.createBuffer(), gl.createBuffer()];
    gl.bindVertexArray((this.quads = gl.createVertexArray()));
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[0]);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(0, 1);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[1]);
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, FORM_BYTES, 0);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, FORM_BYTES, 16);
    ATTRIBUTES.forEach((_, index) => gl.enableVertexAttribArray(index));
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
  }

  /** @param {[number, number]} size @param {[string, ...any[]][]} commands @param {Uint8Array<ArrayBuffer>} block */
  run([width, height], commands, block) {
    const { canvas } = this.gl;
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    this.block = block;
    for (const [name, ...fields] of commands) /** @type {any} */ (this)[name](...fields);
  }

  /** @param {number} number @param {string} name @param {...string} sources */
  Program(number, name, ...sources) {
    const { gl } = this;
    const program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, index) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, sources[index]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    ATTRIBUTES.forEach((attribute, index) => gl.bindAttribLocation(program, index, attribute));
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const log = shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") || gl.getProgramInfoLog(program);
      throw new ShaderError(name, { cause: log });
    }
    const uniforms = new Map();
    for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
      const info = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, index));
      uniforms.set(info.name.replace("[0]", ""), setter(gl, gl.getUniformLocation(program, info.name), info));
    }
    this.programs[number] = { program, uniforms };
  }

  /** @param {number} number @param {[number, number]} size @param {boolean} hasFloats */
  Create(number, size, hasFloats) {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, hasFloats ? gl.RGBA32F : gl.RGBA8, ...size);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D, name, hasFloats ? gl.NEAREST : gl.LINEAR);
    }
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    this.textures.set(number, { texture, size, hasFloats });
  }

  /** @param {number} number */
  Free(number) {
    const { texture, target } = this.texture(number);
    this.gl.deleteFramebuffer(target ?? null);
    this.gl.deleteTexture(texture);
    this.textures.delete(number);
  }

  /** @param {number} number @param {Four} area @param {Span} span */
  Upload(number, area, [start, length]) {
    const { gl, block } = this;
    const { texture, hasFloats } = this.texture(number);
    const data = hasFloats ? new Float32Array(block.buffer, start, length / 4) : block.subarray(start, start + length);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, ...area, gl.RGBA, hasFloats ? gl.FLOAT : gl.UNSIGNED_BYTE, data);
  }

  /** @param {number} target @param {Four} color */
  Clear(target, [red, green, blue, alpha]) {
    this.aim(target);
    this.gl.clearColor(red / 255, green / 255, blue / 255, alpha / 255);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  /**
   * @param {number} program @param {number} target @param {Four} clip @param {string[]} blend
   * @param {number} texture @param {Four} turn @param {Span} places @param {Span} forms
   */
  Quads(program, target, clip, blend, texture, turn, places, forms) {
    const { gl } = this;
    const [width, height] = this.aim(target, clip);
    this.use(program, blend, texture, { turn, toClip: [2 / width, (target === WINDOW ? -2 : 2) / height] });
    gl.bindVertexArray(this.quads);
    [places, forms].forEach(([start, length], index) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[index]);
      gl.bufferData(gl.ARRAY_BUFFER, this.block.subarray(start, start + length), gl.STREAM_DRAW);
    });
    const count = places[1] / 8;
    for (const attribute of [1, 2]) gl.vertexAttribDivisor(attribute, forms[1] > FORM_BYTES ? 1 : count);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }

  /**
   * @param {number} program @param {number} target @param {Four} area @param {string[]} blend
   * @param {number} texture @param {object} uniforms
   */
  Filter(program, target, area, blend, texture, uniforms) {
    const { gl } = this;
    this.aim(target, area);
    gl.viewport(...area);
    this.use(program, blend, texture, uniforms);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  /** @param {number} number */
  texture(number) {
    return /** @type {Texture} */ (this.textures.get(number));
  }

  /** @param {number} number @param {Four} [clip] @returns {[number, number]} its size */
  aim(number, clip) {
    const { gl } = this;
    const found = number === WINDOW ? null : this.texture(number);
    if (found && !found.target) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, (found.target = gl.createFramebuffer()));
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, found.texture, 0);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, found?.target ?? null);
    const size = found?.size ?? [gl.canvas.width, gl.canvas.height];
    gl.viewport(0, 0, ...size);
    gl.scissor(...(clip ?? [0, 0, ...size]));
    return size;
  }

  /** @param {number} number @param {string[]} blend @param {number} texture @param {object} values */
  use(number, blend, texture, values) {
    const { gl } = this;
    const { program, uniforms } = this.programs[number];
    gl.useProgram(program);
    gl.blendFuncSeparate(.../** @type {Four} */ (blend.map((name) => /** @type {any} */ (gl)[name])));
    [texture, LOOKS, POINTS].forEach((each, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, this.texture(each).texture);
    });
    const given = new Map(Object.entries({ looks: LOOKS, points: POINTS, ...values }));
    for (const [name, set] of uniforms) set([given.get(name) ?? []].flat());
  }
}

/**
 * What sets a uniform. Numbers that are not given are zero.
 * @param {any} gl @param {WebGLUniformLocation | null} place @param {WebGLActiveInfo} info
 */
function setter(gl, place, { type, size }) {
  const kinds = { FLOAT: "f", INT: "i", BOOL: "i", UNSIGNED_INT: "ui" };
  const ways = Object.entries(kinds).flatMap(([kind, letter]) => [
    [gl[kind], 1, `uniform1${letter}v`],
    ...[2, 3, 4].map((n) => [gl[`${kind}_VEC${n}`], n, `uniform${n}${letter}v`]),
  ]);
  ways.push(...[2, 3, 4].map((n) => [gl[`FLOAT_MAT${n}`], n * n, `uniformMatrix${n}fv`]));
  const [, count, method] = ways.find(([each]) => each === type) ?? [type, 1, "uniform1iv"];
  const round = method.endsWith("fv") ? Number : Math.round;
  return (/** @type {number[]} */ numbers) => {
    const all = Array.from({ length: count * size }, (_, index) => round(numbers[index] ?? 0));
    gl[method](place, ...(method.includes("Matrix") ? [false] : []), all);
  };
}
