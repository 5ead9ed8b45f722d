"""`python -m tests.programs.conda` fetches what apt lacks from conda-forge, with no sudo.

It never fails: a test whose program is still missing is skipped, and says how to get it.
Given the names of programs, it fetches only those.
"""

import asyncio
import sys

from rattler import VirtualPackage, install, solve

from tests.programs import CONDA, missing


async def fetch(program):
    records = await solve(
        ["conda-forge"], [program.conda], virtual_packages=VirtualPackage.detect()
    )
    await install(records, CONDA / program.name, show_progress=False)


def main(names):
    for program in missing(names):
        if program.conda:
            print(f"Fetching {program.conda} from conda-forge into {CONDA.name}.", flush=True)
            try:
                asyncio.run(fetch(program))
            except Exception as error:  # rattler's errors have no base class of their own.
                print(f"That failed, and the tests that need it will be skipped: {error}")


if __name__ == "__main__":
    main(sys.argv[1:])
