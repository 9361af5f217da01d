"""The package is described in pyproject.toml. This only has it built in a new folder each time.

setuptools would keep `build/`, and so go on installing rule files that were since renamed.
"""

from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as folder:
    setup(options={"build": {"build_base": folder}})
