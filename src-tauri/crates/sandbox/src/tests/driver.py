"""Runs each line of input, a JSON string of Python, and answers with its last expression or its error."""

import ast
import ctypes
import json
import sys

libc = ctypes.CDLL(None, use_errno=True)


def call(name, *arguments):
    """Call the C library, raising as Python's own wrappers do."""
    if getattr(libc, name)(*arguments) < 0:
        raise OSError(ctypes.get_errno(), name)


names = {"call": call}
exec("import fcntl, os, resource, signal, socket, subprocess, sys, threading, time", names)
for line in sys.stdin:
    try:
        code = ast.parse(json.loads(line))
        last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else ast.Constant(None)
        exec(compile(code, "<test>", "exec"), names)
        reply = {"value": eval(ast.unparse(last), names)}
    except Exception as error:
        reply = {"error": repr(error), "errno": getattr(error, "errno", None)}
    print(json.dumps(reply, default=repr), flush=True)
