"""Where the files that ship with the package are: inside it in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = _PACKAGE / "bundled"
_ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parents[1]

SAMPLE_DOCS = _ROOT / "sample_docs"
EVAL_CASES = _ROOT / "eval"
WORKBENCH_PAGES = _PACKAGE / "static"
