"""Hatch's build hook: puts the whole site in the wheel, so that using it needs no Node."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleSite(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, f"{self.root}/py")
        from mazetrace.cli.site import assembling as site
        from mazetrace.mazes.errors import MazeError

        try:
            site.fill_vendor()
        except MazeError as error:
            raise SystemExit(f"mazetrace: {error}") from None
        for name in site.PARTS:
            build_data["force_include"][str(site.SOURCE / name)] = f"mazetrace/_site/{name}"
