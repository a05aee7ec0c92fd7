"""A large array of which only the beginning takes memory.

Other systems give a page when it is first touched. Windows sets all aside at once, unless addresses
are only reserved, and *committed* later.
"""

import ctypes
import sys
import weakref
from typing import Any

from plywise.native.structs import allocate

if sys.platform == "win32":
    _COMMIT, _RESERVE, _RELEASE, _READ_AND_WRITE = 0x1000, 0x2000, 0x8000, 4
    _ADDRESS, _SIZE, _FLAGS = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint32
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.VirtualAlloc.argtypes = (_ADDRESS, _SIZE, _FLAGS, _FLAGS)
    _kernel.VirtualAlloc.restype = _ADDRESS
    _kernel.VirtualFree.argtypes = (_ADDRESS, _SIZE, _FLAGS)

    def reserve(layout: Any) -> Any:
        address = _kernel.VirtualAlloc(None, ctypes.sizeof(layout), _RESERVE, _READ_AND_WRITE)
        if not address:
            raise ctypes.WinError(ctypes.get_last_error())
        items = layout.from_address(address)
        weakref.finalize(items, _kernel.VirtualFree, address, 0, _RELEASE).atexit = False
        return items

    def commit(items: Any, size: int) -> bool:
        return bool(_kernel.VirtualAlloc(ctypes.addressof(items), size, _COMMIT, _READ_AND_WRITE))

else:

    def reserve(layout: Any) -> Any:
        """Zeros, of which none may be used before a `commit`."""
        return allocate(layout, huge_pages=True)

    def commit(items: Any, size: int) -> bool:
        """Make the first `size` bytes usable, if there is memory for them."""
        return True
