/* `Surface.fblits` for the two blends that nearly every sprite uses, with the same pixels.
 *
 * pygame spends longer on starting a small blit than on its pixels. This needs AVX2 and SDL 2,
 * which surfaces.py checks for. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>

#if !(defined __x86_64__ || defined _M_X64)
#error "On this processor, pygame blends."
#endif
#include <immintrin.h>

#ifdef __GNUC__
#define WITH_AVX2 __attribute__((target("avx2")))
#else
#define WITH_AVX2
#endif

#define BLEND_RGBA_ADD 6
#define BLEND_PREMULTIPLIED 17
#define SDL_RLEACCEL 2
#define FURTHEST 1e9

/* The beginnings of structures in SDL 2's and pygame's C interfaces. So the build needs neither. */

typedef struct {
    uint32_t name;
    void *palette;
    uint8_t bits, bytes;
    uint32_t red, green, blue, alpha;
} Format;

typedef struct {
    uint32_t flags;
    const Format *format;
    int size[2], pitch;
    char *start;
    void *user_data;
    int locks;
    void *blit_maps;
    int clip[4];
} Pixels;

typedef struct {
    PyObject_HEAD
    const Pixels *pixels;
} Surface;

static PyObject *surface_type;

/* Eight pixels. Of each channel under it, a premultiplied blend takes (value + 1) * alpha / 256. */
WITH_AVX2 static inline __m256i blended(__m256i over, __m256i under, int adds) {
    if (!adds) {
        const __m256i low = _mm256_set1_epi16(255), one = _mm256_set1_epi16(1);
        __m256i alpha = _mm256_srli_epi32(over, 24);
        alpha = _mm256_or_si256(alpha, _mm256_slli_epi32(alpha, 16));
        __m256i even = _mm256_add_epi16(_mm256_and_si256(under, low), one);
        __m256i odd = _mm256_add_epi16(_mm256_srli_epi16(under, 8), one);
        even = _mm256_srli_epi16(_mm256_mullo_epi16(even, alpha), 8);
        odd = _mm256_andnot_si256(low, _mm256_mullo_epi16(odd, alpha));
        under = _mm256_sub_epi8(under, _mm256_or_si256(even, odd));
    }
    return _mm256_adds_epu8(under, over);
}

WITH_AVX2 static void blend(const Pixels *target, const Pixels *sprite, const int64_t *place,
                            int adds) {
    int64_t from[2], to[2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t least = target->clip[axis], most = least + target->clip[axis + 2];
        from[axis] = Py_MAX(place[axis], least);
        to[axis] = Py_MIN(place[axis] + sprite->size[axis], most);
        if (to[axis] <= from[axis]) {
            return;
        }
    }
    const int64_t width = to[0] - from[0], pitch = target->pitch, own_pitch = sprite->pitch;
    const __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    const __m256i rest = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(width % 8)), lanes);
    char *row = target->start + from[1] * pitch + 4 * from[0];
    const char *own = sprite->start + (from[1] - place[1]) * own_pitch + 4 * (from[0] - place[0]);
    for (int64_t y = from[1]; y < to[1]; y++, row += pitch, own += own_pitch) {
        const __m256i *over = (const __m256i *)own;
        __m256i *under = (__m256i *)row;
        for (int64_t left = width / 8; left; left--, over++, under++) {
            __m256i found = blended(_mm256_loadu_si256(over), _mm256_loadu_si256(under), adds);
            _mm256_storeu_si256(under, found);
        }
        if (width % 8) {
            __m256i found = blended(_mm256_maskload_epi32((const int *)over, rest),
                                    _mm256_maskload_epi32((const int *)under, rest), adds);
            _mm256_maskstore_epi32((int *)under, rest, found);
        }
    }
}

/* NULL unless it is a surface in the engine's own format. */
static const Pixels *pixels_of(PyObject *surface) {
    const Pixels *pixels =
        (PyObject *)Py_TYPE(surface) == surface_type ? ((Surface *)surface)->pixels : NULL;
    const Format *format = pixels && !(pixels->flags & SDL_RLEACCEL) ? pixels->format : NULL;
    int is_usual = format && format->bytes == 4 && format->red == 0xFF0000 && format->blue == 0xFF;
    return is_usual ? pixels : NULL;
}

static int is_pair(PyObject *pair) {
    return PyTuple_CheckExact(pair) && PyTuple_GET_SIZE(pair) == 2;
}

static int read_place(PyObject *pair, int64_t *place) {
    int is_read = is_pair(pair);
    for (int axis = 0; is_read && axis < 2; axis++) {
        PyObject *number = PyTuple_GET_ITEM(pair, axis);
        int overflow = 0;
        double value = PyLong_CheckExact(number)    ? PyLong_AsLongAndOverflow(number, &overflow)
                       : PyFloat_CheckExact(number) ? PyFloat_AS_DOUBLE(number)
                                                    : FURTHEST;
        is_read = !overflow && -FURTHEST < value && value < FURTHEST;
        place[axis] = is_read ? (int64_t)value : 0;
    }
    return is_read;
}

static PyObject *fblits(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *surface, *blits, *blit;
    int flag;
    if (!PyArg_ParseTuple(arguments, "OOi", &surface, &blits, &flag)) {
        return NULL;
    }
    int adds = flag == BLEND_RGBA_ADD, is_known = adds || flag == BLEND_PREMULTIPLIED;
    blits = PyObject_GetIter(blits);
    while (blits && !PyErr_Occurred() && (blit = PyIter_Next(blits))) {
        const Pixels *target = is_known ? pixels_of(surface) : NULL;
        const Pixels *sprite = is_pair(blit) ? pixels_of(PyTuple_GET_ITEM(blit, 0)) : NULL;
        int64_t place[2];
        if (target && sprite && sprite->format->alpha && read_place(PyTuple_GET_ITEM(blit, 1), place)) {
            blend(target, sprite, place, adds);
        } else {
            Py_XDECREF(PyObject_CallMethod(surface, "fblits", "[O]i", blit, flag));
        }
        Py_DECREF(blit);
    }
    Py_XDECREF(blits);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {{"fblits", fblits, METH_VARARGS, NULL}, {0}};
static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "blend_speedups", .m_size = -1, .m_methods = functions,
};

PyMODINIT_FUNC PyInit_blend_speedups(void) {
    PyObject *pygame = PyImport_ImportModule("pygame.surface");
    surface_type = pygame ? PyObject_GetAttrString(pygame, "Surface") : NULL;
    Py_XDECREF(pygame);
    return surface_type ? PyModule_Create(&definition) : NULL;
}
