"""For Windows, which has no make. It installs what it needs into .venv, and then runs it.

py run.py serve        or any other command of `tablebell`, with its options
py run.py test-quick   the tests that need no outside program
"""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

CLONE = Path(__file__).resolve().parent
VENV = CLONE / ".venv"
NEEDS = (3, 11)


def installed(extra: str) -> str:
    """The Python of a venv that has Tablebell with that extra, as pyproject.toml is now."""
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(VENV)}))
    python, stamp = str(scripts / "python"), scripts / f"has-{extra or 'hub'}"
    lists = [CLONE / "pyproject.toml", CLONE / "constraints.txt"]
    if stamp.exists() and all(one.stat().st_mtime <= stamp.stat().st_mtime for one in lists):
        return python
    print("Installing into .venv. This needs the internet, and takes a minute or two.", flush=True)
    if not any(scripts.glob("pip*")):
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = f".[{extra}]" if extra else "."
    subprocess.run([*pip, "-c", "constraints.txt", "--editable", project], cwd=CLONE, check=True)
    stamp.touch()
    return python


def main(words: "list[str]") -> int:
    if sys.version_info < NEEDS:
        sys.exit("Tablebell needs Python 3.11 or later. Get it from python.org.")
    testing = words[:1] == ["test-quick"]
    try:
        python = installed("quick" if testing else "")
    except subprocess.CalledProcessError:
        sys.exit("It could not be installed, for the reason above. Mend that, and try again.")
    # Before 3.13, Python misreads pip's own pointer to a clone whose path has an accent in it.
    env = {**os.environ, "PYTHONPATH": str(CLONE)}
    signal.signal(signal.SIGINT, lambda *_: None)  # The command gets Ctrl-C too, and tidies up.
    if testing:
        pytest = [python, "-m", "pytest", "@tests/quick.txt", *words[1:]]
        return subprocess.call(pytest, cwd=CLONE, env={**env, "PYTHONUTF8": "1"})
    return subprocess.call([python, "-P", "-m", "hub", *(words or ["serve"])], env=env)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
