"""The README's chart."""

from pathlib import Path

WIDTH, LEFT, ROW = 640, 80, 44
BARS = [("simdjson baseline", "#9aa5b1"), ("logweld", "#1f6feb")]


def draw(rates: dict[str, tuple[float, float]], path: Path) -> None:
    """`rates` are the baseline's and logweld's MB/s for each shape."""
    scale = (WIDTH - LEFT - 120) / max(max(pair) for pair in rates.values())
    parts = [f'<text x="{LEFT}" y="18" font-weight="bold">Lines to merged JSON, MB/s on one thread</text>']
    for row, (shape, pair) in enumerate(rates.items()):
        top = 32 + row * ROW
        parts.append(f'<text x="{LEFT - 8}" y="{top + 22}" text-anchor="end">{shape}</text>')
        for place, (rate, (name, colour)) in enumerate(zip(pair, BARS, strict=True)):
            y, length = top + 18 * place, round(rate * scale)
            label = f"{rate:,.0f}" + (f" {name}" if row == 0 else "")
            parts.append(f'<rect x="{LEFT}" y="{y}" width="{length}" height="16" fill="{colour}"/>')
            parts.append(f'<text x="{LEFT + length + 6}" y="{y + 13}">{label}</text>')
    size = f'width="{WIDTH}" height="{32 + len(rates) * ROW}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" fill="#768390">'
    path.write_text("\n".join([start, *parts, "</svg>\n"]))
