"""What takes the place of a library that is absent or would open a window, and of a site's names."""

import importlib
import importlib.machinery
import opcode
import sys
from typing import Any, Iterator

WINDOWED = set(
    "IPython PyQt5 PyQt6 PySide2 PySide6 arcade curses cv2 kivy matplotlib mpl_toolkits plotly "
    "pygame pyglet pylab seaborn tkinter turtle wx".split()
)
# Contest sites import all of these, and everything in them. The first to have a name gives it.
SITE_MODULES = (
    "collections heapq math functools itertools bisect typing queue copy sys operator string random"
).split()


class Unable(BaseException):
    """The code cannot be asked, which is no fault of its search."""


class StandIn:
    """Takes any use. One for an absent library refuses to give a value that a search might need."""

    def __init__(self, missing: str = "") -> None:
        self.__dict__["_missing"] = missing

    def _give(self, value: Any) -> Any:
        if self._missing:
            raise Unable(f"it needs the module {self._missing}, which is not installed")
        return value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *given: Any, **_: Any) -> Any:
        is_decorator = len(given) == 1 and hasattr(given[0], "__qualname__")
        return given[0] if is_decorator else self

    def __iter__(self) -> Iterator[Any]:
        # `figure, axes = subplots()` wants as many as it has names.
        frame = sys._getframe(1)
        code, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        return iter([self] * count if opcode.opname[code] == "UNPACK_SEQUENCE" else self._give([]))

    def __mro_entries__(self, _: Any) -> "tuple[type]":
        return (object,)

    def _itself(self, *_: Any) -> Any:
        return self

    def _nothing(self, *_: Any) -> Any:
        return self._give(False)

    def _zero(self) -> Any:
        return self._give(0)

    __getitem__ = __setitem__ = __enter__ = __neg__ = __or__ = __ror__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _itself
    __truediv__ = __floordiv__ = _itself
    __bool__ = __contains__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _nothing
    __len__ = __index__ = _zero
    __hash__ = object.__hash__

    def __exit__(self, *_: Any) -> None:
        pass


class WindowFinder:
    """Imports a stand-in for each windowed library, wherever it is asked for."""

    def find_spec(self, name: str, *_: Any) -> Any:
        if name.split(".")[0] not in WINDOWED:
            return None
        loader: Any = self
        return importlib.machinery.ModuleSpec(name, loader, is_package=True)

    def create_module(self, _: Any) -> Any:
        return StandIn()

    def exec_module(self, _: Any) -> None:
        pass


def site_value(name: str) -> Any:
    """None if no site supplies the name."""
    if name in SITE_MODULES:
        return importlib.import_module(name)
    for module in SITE_MODULES if len(name) > 2 else []:
        value = getattr(importlib.import_module(module), name, None)
        if value is not None and not name.startswith("_"):
            return value
    return None
