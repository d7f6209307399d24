"""How numba compiles the few loops that numpy cannot express."""

from numba import njit

compiled = njit(
    cache=True, nogil=True, fastmath={"contract", "reassoc", "nsz"}, error_model="numpy"
)
