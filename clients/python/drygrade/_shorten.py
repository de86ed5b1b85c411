"""Leaves out reasoning that the server says it never reads, since moving text costs more than scoring it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

# Stopping early only sends more text, and bounds the work on a reply full of brackets.
_MOST_BRACKETS = 500


class Shortener:
    """Takes the `markers` of `/v1/info`. Without them, it leaves text whole."""

    def __init__(self, markers: Mapping[str, Any]) -> None:
        self._end: str = markers.get("reasoning_end", "")
        self._significant: tuple[str, ...] = tuple(markers.get("significant", ()))
        foreign = [re.escape(each) for each in markers.get("families", ()) if each not in self._significant]
        self._foreign_start = re.compile(r"[\s\ufeff]*(?:" + ("|".join(foreign) or "(?!)") + ")")
        # A search for one character runs at memory speed, ten times faster than a search for a marker.
        self._bracket = self._end[:1] if all(each[:1] == self._end[:1] for each in self._significant) else ""

    def text(self, text: str) -> str:
        """Cuts from the last significant marker to the end of the reasoning."""
        # In reasoning that opens with another family's marker, ours ends nothing.
        if not self._bracket or self._foreign_start.match(text):
            return text
        kept, at = 0, -1
        for _ in range(_MOST_BRACKETS):
            at = text.find(self._bracket, at + 1)
            if at < 0:
                break
            if text.startswith(self._end, at):
                return text[:kept] + text[at:]
            for marker in self._significant:
                if text.startswith(marker, at):
                    kept = at + len(marker)
                    break
        return text

    def reasoning(self, reasoning: str) -> str:
        """For reasoning that a parser has split off. Whether there was any still shows."""
        return self.text(reasoning + self._end).removesuffix(self._end) or reasoning[:1]
