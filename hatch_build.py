"""Puts the built workbench, the samples and the evaluation cases inside the wheel."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED_FOLDERS = ("sample_docs", "eval")
NO_NODE = (
    "Building Grounded Support from source needs Node 20.19 or later, and npm was not found. "
    "Get Node from https://nodejs.org, or install a wheel, which needs none."
)


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads everything from the checkout, where run-demo.sh builds the workbench.
        if version == "editable":
            return
        self._scratch = TemporaryDirectory()
        pages = build_workbench(Path(self.root, "frontend"), Path(self._scratch.name))
        build_data["force_include"][str(pages)] = "grounded/static"
        for folder in BUNDLED_FOLDERS:
            build_data["force_include"][str(Path(self.root, folder))] = f"grounded/bundled/{folder}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._scratch.cleanup()


def build_workbench(frontend: Path, scratch: Path) -> Path:
    """Builds in a copy, so that a wheel holds exactly the locked packages and the checkout stays as it was."""
    npm = shutil.which("npm") or sys.exit(NO_NODE)
    copy, pages = scratch / "frontend", scratch / "pages"
    shutil.copytree(frontend, copy, ignore=shutil.ignore_patterns("node_modules"))
    subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=copy, check=True)
    subprocess.run([npm, "run", "build", "--", "--outDir", str(pages)], cwd=copy, check=True)
    return pages
