/* Reading a long list of numbers, for long_lists.py. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

static PyObject *as_doubles(PyObject *Py_UNUSED(module), PyObject *numbers) {
    PyObject *list = PySequence_Fast(numbers, "as_doubles takes a sequence.");
    Py_ssize_t length = list ? PySequence_Fast_GET_SIZE(list) : 0;
    PyObject *bytes = list ? PyBytes_FromStringAndSize(NULL, length * sizeof(double)) : NULL;
    /* A number's own `__float__` could shorten the list. */
    for (Py_ssize_t n = 0; bytes && n < length && n < PySequence_Fast_GET_SIZE(list); n++) {
        PyObject *number = PySequence_Fast_GET_ITEM(list, n);
        double value;
        if (PyFloat_CheckExact(number)) {
            value = PyFloat_AS_DOUBLE(number);
        } else {
            Py_INCREF(number);
            value = PyLong_CheckExact(number) ? PyLong_AsDouble(number) : PyFloat_AsDouble(number);
            Py_DECREF(number);
            if (value == -1 && PyErr_Occurred()) {
                Py_CLEAR(bytes);
                break;
            }
        }
        memcpy(PyBytes_AS_STRING(bytes) + n * sizeof value, &value, sizeof value);
    }
    Py_XDECREF(list);
    return bytes;
}

static PyObject *types_in(PyObject *Py_UNUSED(module), PyObject *numbers) {
    PyObject *list = PySequence_Fast(numbers, "types_in takes a sequence.");
    PyObject *types = list ? PySet_New(NULL) : NULL;
    PyTypeObject *last = NULL, *before = NULL;
    for (Py_ssize_t n = 0; types && n < PySequence_Fast_GET_SIZE(list); n++) {
        PyTypeObject *type = Py_TYPE(PySequence_Fast_GET_ITEM(list, n));
        if (type != last && type != before) {
            before = last;
            last = type;
            if (PySet_Add(types, (PyObject *)type)) {
                Py_CLEAR(types);
            }
        }
    }
    Py_XDECREF(list);
    return types;
}

static PyMethodDef functions[] = {
    {"as_doubles", as_doubles, METH_O, NULL},
    {"types_in", types_in, METH_O, NULL},
    {0},
};
static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "list_speedups", .m_methods = functions,
};

PyMODINIT_FUNC PyInit_list_speedups(void) {
    return PyModuleDef_Init(&definition);
}
