"""Choose the lines that are a page's own text."""

from inkherd.analysis.outline import Outline


def main_lines(outline: Outline) -> list[int]:
    """The numbers of the main text's lines; none if the page has no text of its own."""
    scores = dict.fromkeys(outline.boxes, 0.0)
    for line, linked, box in zip(outline.lines, outline.linked, outline.owners, strict=True):
        scores[box] += len(line) - 2 * linked
    for box in outline.boxes:
        if box.parent:
            scores[box.parent] += scores[box] * 0.9 if scores[box] > 0 else scores[box]
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or (scores[best] < 250 and any(outline.linked)):
        return []
    return [n for n in range(best.start, best.end) if 2 * outline.linked[n] < len(outline.lines[n])]
