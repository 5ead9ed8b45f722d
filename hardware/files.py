"""The files that are generated, in whole or in part, and what each should hold."""

from pathlib import Path

from hardware import parts, tables, template

HERE = Path(__file__).parent
PAGES = [
    *HERE.glob("*.md"),
    HERE.parent / "wiring_diagrams/README.md",
    HERE.parent / "docs/build.md",
    HERE.parent / "README.md",
]


def contents() -> dict[Path, str]:
    return {
        HERE / "drilling-template.svg": template.picture(),
        **{HERE / f"{name}-parts.csv": parts.as_csv(build) for name, build in parts.LISTS.items()},
        **{page: tables.fill(page.read_text(encoding="utf-8")) for page in PAGES},
    }
