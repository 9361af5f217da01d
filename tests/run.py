"""Sets up what the tests need, then runs them. Arguments are passed on to pytest.

It needs Python 3.11 or later, Node.js and Firefox. It makes `.venv`, installs the npm packages that
judge the output, and downloads Chromium unless a browser of that family is installed.
"""

import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The first draws pages as Chromium does, and opens one in less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def run(*command, folder=ROOT):
    if status := subprocess.run(command, cwd=folder).returncode:
        sys.exit(status)


def main():
    npm = shutil.which("npm") or sys.exit("The tests need Node.js and npm: see https://nodejs.org.")
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    with ThreadPoolExecutor() as meanwhile:
        options = "--no-audit", "--no-fund", "--ignore-scripts"
        judges = meanwhile.submit(run, npm, "ci", *options, folder=ROOT / "tests")
        # Many tests start a new Python, which may have been told to keep no bytecode of its own.
        bytecode = meanwhile.submit(run, PYTHON, "-m", "compileall", "-q", "compiler")
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
        judges.result()
        bytecode.result()
    if "WARCODEX_BROWSER" not in os.environ and not any(map(shutil.which, BROWSERS)):
        run(PYTHON, "-m", "playwright", "install", "chromium")
    # One more than there are cores, as some test is usually waiting for a browser.
    workers = f"--numprocesses={(os.cpu_count() or 1) + 1}"
    run(PYTHON, "-m", "pytest", workers, "--dist=worksteal", *sys.argv[1:])


if __name__ == "__main__":
    main()
