"""The one table of every interface beside its peer."""

from dataclasses import dataclass

from harness import heading, row


@dataclass(frozen=True)
class Figure:
    through: str
    peer: str
    ratio: float
    target: float


def print_summary(small: list[Figure], large: list[Figure]) -> None:
    """Targets are for large inputs. A figure that does not depend on an input's size has no small one."""
    small_ratios = {figure.through: f"{figure.ratio:.2f}×" for figure in small}
    heading("Through", "Peer", "Small input", "Large input", "Target", "Met")
    for each in large:
        ratios = small_ratios.get(each.through, ""), f"{each.ratio:.2f}×", f"{each.target:g}×"
        row(each.through, each.peer, *ratios, "yes" if each.ratio >= each.target else "**no**")
