"""Given the user's file, and then each module's name and text, it imports those and serves."""

import sys
import types

# Nothing in the current folder may pass for a module of Python's.
sys.path = [folder for folder in sys.path if folder]
sys.dont_write_bytecode = True
names = sys.argv[2::2]
for name, text in zip(names, sys.argv[3::2]):
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(text, name, "exec"), module.__dict__)
# The user's own modules may have the same names.
modules = [sys.modules.pop(name) for name in names]
modules[-1].main(sys.argv[1])
