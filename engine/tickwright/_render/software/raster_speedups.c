/* The blits of one shape, with the pixels that coverage.py and rasterizer.py give it.
 *
 * The arithmetic is theirs step by step, in the same precision. A shape is done a band of rows at a
 * time, and only the columns near an edge become pixels: between them it is solid or empty. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <float.h>
#include <math.h>
#include <stdint.h>

#if FLT_EVAL_METHOD > 0 && FLT_EVAL_METHOD < 16 || defined __FAST_MATH__
#error "Floats would be rounded otherwise than NumPy's."
#endif

#define WHOLE 256
#define MAX_BAND 48
#define TILE 8      /* Columns. A multiple of this blends fastest. */
#define LEAST_GAP 6 /* Tiles. A narrower gap is not worth two more blits. */

typedef struct {
    const double *x1, *y1, *x2, *y2;
    Py_ssize_t count;
    int x, y; /* The origin that they are measured from. */
    uint32_t ink;
    int is_even_odd;
    PyObject *from_buffer, *bar, *blits;
} Shape;

typedef struct {
    int left, right, top, bottom, tiles;
    int32_t *changes; /* By how much the cover changes at each pixel. All 0 between bands. */
    char *is_touched; /* For each tile, likewise. */
    int32_t cover[MAX_BAND];
} Band;

static PyObject *bgra;

static double clamped(double value, double least, double most) {
    return value < least ? least : value > most ? most : value;
}

static int floored(double value, int least, int most) {
    value = value > least ? value < most ? value : most : least;
    return (int)value - ((int)value > value);
}

/* To the nearest whole number, and a half to the even one, with no call to the C library. */
static float rounded(float value) {
    return (value + 12582912.0f) - 12582912.0f;
}

static void add_segment(Band *band, int row, float start, float end, float fall) {
    int first = floored(start, band->left, band->right), last = floored(end, band->left, band->right);
    int32_t *changes = band->changes + (size_t)(row - band->top) * band->tiles * TILE;
    float rate = fall / (end - start > 1e-20f ? end - start : 1e-20f), before = 0;
    for (int column = first; column <= last; column++) {
        float from_start = (float)(column + 1) - start, from_end = (float)(column + 1) - end;
        float so_far = column == last ? fall : rounded(from_start * rate), share = so_far - before;
        float reach = (float)clamped(from_start, 0, 1) + (float)clamped(from_end, 0, 1);
        float here = rounded(share * reach * 0.5f);
        int at = column - band->left;
        changes[at] += (int32_t)here;
        changes[at + 1] += (int32_t)(share - here);
        band->is_touched[at / TILE] = band->is_touched[(at + 1) / TILE] = 1;
        before = so_far;
    }
}

static void add_edge(Band *band, double x1, double y1, double x2, double y2) {
    double high = y1 < y2 ? y1 : y2, low = y1 < y2 ? y2 : y1;
    if (low < band->top || high >= band->bottom) {
        return;
    }
    double slope = y1 == y2 ? 0 : (x2 - x1) / (y2 - y1);
    /* A level edge changes no cover, but it must still touch its tiles. */
    int row = floored(high, band->top, band->bottom);
    for (; row < band->bottom && (row < low || row == high); row++) {
        double from = clamped(y1, row, row + 1), to = clamped(y2, row, row + 1);
        float a = (float)(x1 + (from - y1) * slope), b = (float)(x2 + (to - y2) * slope);
        add_segment(band, row, a < b ? a : b, a < b ? b : a, (float)((to - from) * WHOLE));
    }
}

static uint32_t pixel_of(const Shape *shape, int32_t cover) {
    if (shape->is_even_odd) {
        cover &= 2 * WHOLE - 1;
        cover = cover > WHOLE ? 2 * WHOLE - cover : cover;
    }
    uint32_t white = abs(cover) < 255 ? abs(cover) : 255, lanes = 0x00FF00FF;
    return ((((shape->ink & lanes) * white + lanes) >> 8) & lanes) |
           (((shape->ink >> 8 & lanes) * white + lanes) & ~lanes);
}

/* It takes over the reference to `surface`, which may be NULL. */
static int add_blit(const Shape *shape, const Band *band, PyObject *surface, int tile) {
    int x = shape->x + band->left + tile * TILE, y = shape->y + band->top;
    PyObject *blit = Py_BuildValue("N(ii)", surface, x, y);
    int failed = !blit || PyList_Append(shape->blits, blit);
    Py_XDECREF(blit);
    return failed;
}

static int add_pixels(const Shape *shape, Band *band, int first, int end) {
    int width = (end - first) * TILE, height = band->bottom - band->top;
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)4 * width * height);
    if (!bytes) {
        return 1;
    }
    uint32_t *pixels = (uint32_t *)PyBytes_AS_STRING(bytes);
    for (int row = 0; row < height; row++, pixels += width) {
        int32_t *changes = band->changes + ((size_t)row * band->tiles + first) * TILE;
        int32_t cover = band->cover[row];
        uint32_t pixel = pixel_of(shape, cover);
        for (int column = 0; column < width; column++) {
            if (changes[column]) {
                pixel = pixel_of(shape, cover += changes[column]);
                changes[column] = 0;
            }
            pixels[column] = pixel;
        }
        band->cover[row] = cover;
    }
    PyObject *surface = PyObject_CallFunction(shape->from_buffer, "N(ii)O", bytes, width, height, bgra);
    return add_blit(shape, band, surface, first);
}

static int add_band(const Shape *shape, Band *band) {
    for (Py_ssize_t n = 0; n < shape->count; n++) {
        add_edge(band, shape->x1[n], shape->y1[n], shape->x2[n], shape->y2[n]);
    }
    memset(band->cover, 0, sizeof band->cover);
    for (int first = 0, end = 0; first < band->tiles; first++) {
        if (!band->is_touched[first]) {
            continue;
        }
        if (pixel_of(shape, band->cover[0])) { /* No edge lies in the gap, so one row tells. */
            int width = (first - end) * TILE, height = band->bottom - band->top;
            PyObject *bar = PyObject_CallFunction(shape->bar, "Iii", shape->ink, width, height);
            if (add_blit(shape, band, bar, end)) {
                return 1;
            }
        }
        for (int tile = end = first; tile < band->tiles && tile < end + LEAST_GAP; tile++) {
            end = band->is_touched[tile] ? tile + 1 : end;
            band->is_touched[tile] = 0;
        }
        if (add_pixels(shape, band, first, end)) {
            return 1;
        }
        first = end;
    }
    return 0;
}

static int add_shape(const Shape *shape, int x, int y, int width, int height) {
    double left = INFINITY, right = -INFINITY, high = INFINITY, low = -INFINITY;
    for (Py_ssize_t n = 0; n < shape->count; n++) {
        left = shape->x1[n] < left ? shape->x1[n] : left;
        right = shape->x1[n] > right ? shape->x1[n] : right;
        high = shape->y1[n] < high ? shape->y1[n] : high;
        low = shape->y1[n] > low ? shape->y1[n] : low;
    }
    Band band = {.left = floored(left, x - 1, x + width), .right = floored(right, x - 1, x + width)};
    int top = floored(high, y, y + height), bottom = floored(ceil(low), y, y + height);
    if (bottom <= top || band.right < x || band.left >= x + width) {
        return 0;
    }
    int bands = (bottom - top - 1) / MAX_BAND + 1, rows = (bottom - top - 1) / bands + 1, failed = 0;
    band.tiles = (band.right + 1 - band.left) / TILE + 1;
    band.changes = PyMem_Calloc(band.tiles, sizeof(int32_t) * TILE * rows + 1);
    if (!band.changes) {
        return !PyErr_NoMemory();
    }
    band.is_touched = (char *)(band.changes + (size_t)band.tiles * TILE * rows);
    for (band.top = top; band.top < bottom && !failed; band.top += rows) {
        band.bottom = band.top + rows < bottom ? band.top + rows : bottom;
        failed = add_band(shape, &band);
    }
    PyMem_Free(band.changes);
    return failed;
}

static PyObject *blits(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Shape shape;
    const char *edges;
    Py_ssize_t size, first, end;
    int x, y, width, height;
    if (!PyArg_ParseTuple(arguments, "OOy#pnnIiiiiii", &shape.from_buffer, &shape.bar, &edges, &size,
                          &shape.is_even_odd, &first, &end, &shape.ink, &x, &y, &width, &height,
                          &shape.x, &shape.y)) {
        return NULL;
    }
    Py_ssize_t total = size / (4 * sizeof(double));
    if (first < 0 || end > total) {
        return PyErr_Format(PyExc_IndexError, "There are only %zd edges.", total);
    }
    shape.count = end - first;
    shape.x1 = (const double *)edges + first;
    shape.y1 = shape.x1 + total;
    shape.x2 = shape.y1 + total;
    shape.y2 = shape.x2 + total;
    if ((shape.blits = PyList_New(0)) && add_shape(&shape, x, y, width, height)) {
        Py_CLEAR(shape.blits);
    }
    return shape.blits;
}

static PyMethodDef functions[] = {
    {"blits", blits, METH_VARARGS,
     "blits(from_buffer, bar, edges, is_even_odd, first, end, ink, x, y, width, height, left, top)\n"
     "`edges` holds doubles: every x1, then every y1, x2 and y2. `ink` is premultiplied ARGB."},
    {0},
};
static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "raster_speedups", .m_size = -1, .m_methods = functions,
};

PyMODINIT_FUNC PyInit_raster_speedups(void) {
    bgra = PyUnicode_InternFromString("BGRA");
    return bgra ? PyModule_Create(&definition) : NULL;
}
